using System.Text.Json;
using System.Text.Json.Nodes;

namespace Kineo.Building;

/// <summary>Values in the document's own spelling.</summary>
internal static class Json
{
    /// <summary>The table under a key. It takes the place of the key's short form.</summary>
    public static JsonObject Section(JsonObject table, string key) => table[key] as JsonObject ?? (table[key] = new JsonObject()).AsObject();

    public static JsonObject Table(Action<JsonObject> fill)
    {
        var table = new JsonObject();
        fill(table);
        return table;
    }

    public static JsonArray List<T>(IEnumerable<T> items, Func<T, JsonNode?> convert) => new([.. items.Select(convert)]);

    /// <summary>A table of the entries that are not null.</summary>
    public static JsonObject Object(params (string Key, JsonNode? Value)[] entries) =>
        new(entries.Where(entry => entry.Value is not null).Select(entry => KeyValuePair.Create(entry.Key, entry.Value)));

    public static JsonArray Strings(IEnumerable<string> items) => List(items, Of);

    public static JsonNode Of(JsonNode node) => node.Parent is null ? node : node.DeepClone();

    public static JsonNode Of(bool value) => value;

    public static JsonNode Of(int value) => value;

    public static JsonNode Of(double value) => value;

    public static JsonNode Of(string value) => value;

    public static JsonNode? Of(Value value) => value.Kind switch
    {
        ValueKind.None => null,
        ValueKind.Number => value.AsFloat(),
        ValueKind.Bool => value.AsBool(),
        ValueKind.String => value.ToString(),
        ValueKind.Table => Object([.. value.GetFields().Select(field => (field.Key.ToString(), Of(field.Value)))]),
        ValueKind.Vector2 => new JsonArray(value.Numbers.X, value.Numbers.Y),
        ValueKind.Vector3 => new JsonArray(value.Numbers.X, value.Numbers.Y, value.Numbers.Z),
        _ => new JsonArray(value.Numbers.X, value.Numbers.Y, value.Numbers.Z, value.Numbers.W),
    };

    public static JsonObject Fade(double seconds, Ease? ease, bool? inertial, bool? sync) =>
        Object(("duration", seconds), ("ease", ease is { } shape ? Of(shape) : null), ("inertial", inertial), ("sync", sync));

    public static string Of(Enum choice) => choice switch
    {
        PlayDirection.PingPong => "pingpong",
        PlayDirection.PingPongReverse => "pingpong_reverse",
        ValueKind.Vector2 => "vec2",
        ValueKind.Vector3 => "vec3",
        ValueKind.Vector4 => "vec4",
        ValueKind.Quaternion => "quat",
        _ => JsonNamingPolicy.SnakeCaseLower.ConvertName(choice.ToString()),
    };
}
