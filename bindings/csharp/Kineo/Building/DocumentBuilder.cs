using System.Text.Json.Nodes;

namespace Kineo.Building;

/// <summary>One table of a controller document. The builders only write the document; loading it is what checks it.</summary>
/// <typeparam name="TSelf">The builder that each method returns.</typeparam>
public abstract class DocumentBuilder<TSelf> where TSelf : DocumentBuilder<TSelf>
{
    private protected DocumentBuilder(JsonObject table) => Table = table;

    private protected JsonObject Table { get; }

    /// <summary>Sets any key of the document's reference, for those that have no method here. Null leaves the key as it is.</summary>
    public TSelf Set(string key, JsonNode? value)
    {
        if (value is not null)
        {
            Table[key] = value.Parent is null ? value : value.DeepClone();
        }
        return (TSelf)this;
    }

    /// <summary>Adds to any list of the document's reference, such as <c>effects</c>.</summary>
    public TSelf Add(string key, JsonNode item)
    {
        (Table[key] ??= new JsonArray()).AsArray().Add(item.Parent is null ? item : item.DeepClone());
        return (TSelf)this;
    }

    private protected JsonObject Section(string key) => Json.Section(Table, key);

    private protected TSelf Entry(string section, string name, JsonNode? value)
    {
        Section(section)[name] = value;
        return (TSelf)this;
    }

    private protected TSelf Configure<TPart>(TPart part, Action<TPart>? configure)
    {
        configure?.Invoke(part);
        return (TSelf)this;
    }
}
