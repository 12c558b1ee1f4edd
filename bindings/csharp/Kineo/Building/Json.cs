using System.Text.Json.Nodes;

namespace Kineo.Building;

/// <summary>Values in the document's own spelling.</summary>
internal static class Json
{
    public static JsonObject Section(JsonObject table, string key) => (table[key] ??= new JsonObject()).AsObject();

    /// <summary>A table of the entries that are not null.</summary>
    public static JsonObject Object(params (string Key, JsonNode? Value)[] entries) =>
        new(entries.Where(entry => entry.Value is not null).Select(entry => KeyValuePair.Create(entry.Key, entry.Value)));

    public static JsonArray Strings(IEnumerable<string> items) => new([.. items.Select(item => (JsonNode)item)]);

    public static JsonNode? Of(Value value) => value.Kind switch
    {
        ValueKind.None => null,
        ValueKind.Number => value.AsFloat(),
        ValueKind.Bool => value.AsBool(),
        ValueKind.String => value.ToString(),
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
        Ease.InOut => "in_out",
        ValueKind.Vector2 => "vec2",
        ValueKind.Vector3 => "vec3",
        ValueKind.Vector4 => "vec4",
        ValueKind.Quaternion => "quat",
        ValueKind.String => "string",
        _ => choice.ToString().ToLowerInvariant(),
    };
}
