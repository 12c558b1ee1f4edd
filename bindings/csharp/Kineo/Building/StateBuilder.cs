using System.Text.Json.Nodes;

namespace Kineo.Building;

/// <summary>A state. One that is given states of its own is a nested machine.</summary>
public sealed class StateBuilder : MachineBuilder<StateBuilder>
{
    internal StateBuilder(JsonObject table) : base(table)
    {
    }

    /// <summary>Names the clip to play, or null for none.</summary>
    public StateBuilder Clip(string? clip) => Set("clip", clip is null ? false : (JsonNode)clip);

    /// <summary>Mixes clips by an expression or a two-number parameter.</summary>
    public StateBuilder Blend(string by, Action<PointsBuilder> points) =>
        Configure(new PointsBuilder(Section("blend")).Set("by", by), points);

    /// <summary>Mixes clips by two expressions.</summary>
    public StateBuilder Blend(string byX, string byY, Action<PointsBuilder> points) =>
        Configure(new PointsBuilder(Section("blend")).Set("by", Json.Strings([byX, byY])), points);

    /// <summary>Plays the clip that is nearest to an expression or a two-number parameter.</summary>
    public StateBuilder Pick(string by, Action<PointsBuilder> points) =>
        Configure(new PointsBuilder(Section("pick")).Set("by", by), points);

    /// <summary>Sets whether it loops.</summary>
    public StateBuilder Loop(bool loop = true) => Set("loop", loop);

    /// <summary>Sets its speed, which may be 0 or negative.</summary>
    public StateBuilder Speed(float speed) => Set("speed", speed);

    /// <summary>Gives its speed as an expression.</summary>
    public StateBuilder Speed(string expression) => Set("speed", expression);

    /// <summary>Names the state to go to on finishing, with a fade of that many seconds.</summary>
    public StateBuilder Then(string state, double? fade = null) => Set("then", Json.Object(("to", state), ("fade", fade)));

    /// <summary>Until it finishes, lets it be left only for a higher priority or by a transition that cancels.</summary>
    public StateBuilder Lock() => Set("lock", true);

    /// <summary>Sets its priority.</summary>
    public StateBuilder Priority(int priority) => Set("priority", priority);

    /// <summary>Keeps transitions from <c>"*"</c> from leaving it.</summary>
    public StateBuilder Final() => Set("final", true);

    /// <summary>For a nested machine, enters this state if the condition holds.</summary>
    public StateBuilder Entry(string state, string when) => Add("entry", Json.Object(("to", state), ("when", when)));
}

/// <summary>The points of a blend or a pick.</summary>
public sealed class PointsBuilder : DocumentBuilder<PointsBuilder>
{
    internal PointsBuilder(JsonObject table) : base(table)
    {
    }

    /// <summary>Adds a point.</summary>
    /// <param name="clip">Its clip.</param>
    /// <param name="at">A number, or in 2D a <see cref="Vector2"/>.</param>
    /// <param name="sync">In a blend, false lets it keep its own clock.</param>
    /// <param name="flipX">In a pick, true mirrors its sprite.</param>
    public PointsBuilder Point(string clip, Value at, bool? sync = null, bool? flipX = null) =>
        Add("points", Json.Object(("clip", clip), ("at", Json.Of(at)), ("sync", sync), ("flip_x", flipX)));

    /// <summary>Scales a blend's speed so that the root moves as fast as its input says.</summary>
    public PointsBuilder MatchSpeed() => Set("match_speed", true);
}
