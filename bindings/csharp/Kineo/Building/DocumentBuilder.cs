using System.Text.Json.Nodes;

namespace Kineo.Building;

/// <summary>
/// One table of a controller document. Besides its own methods, it has one for each of its keys in <see cref="DocumentKeys"/>. The
/// builders only write the document; loading it is what checks it.
/// </summary>
/// <typeparam name="TSelf">The builder that each method returns.</typeparam>
public abstract class DocumentBuilder<TSelf> where TSelf : DocumentBuilder<TSelf>
{
    private protected DocumentBuilder(JsonObject table) => Table = table;

    private protected JsonObject Table { get; }

    /// <summary>Sets a key to raw JSON. Null leaves the key as it is.</summary>
    public TSelf Set(string key, JsonNode? value)
    {
        if (value is not null)
        {
            Table[key] = Json.Of(value);
        }
        return (TSelf)this;
    }

    /// <summary>Adds raw JSON to a list, such as <c>effects</c>.</summary>
    public TSelf Add(string key, JsonNode item)
    {
        (Table[key] ??= new JsonArray()).AsArray().Add(Json.Of(item));
        return (TSelf)this;
    }

    internal TSelf Append(string key, JsonArray items)
    {
        foreach (var item in items)
        {
            Add(key, item!);
        }
        return (TSelf)this;
    }

    internal JsonObject Section(string key) => Json.Section(Table, key);

    internal TSelf Entry(string section, string name, JsonNode? value)
    {
        Section(section)[name] = value;
        return (TSelf)this;
    }

    internal TSelf Configure<TPart>(TPart part, Action<TPart>? configure)
    {
        configure?.Invoke(part);
        return (TSelf)this;
    }
}
