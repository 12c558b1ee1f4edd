namespace Kineo;

/// <summary>How to play a clip. The default is at full weight and speed, at once, in place of the others.</summary>
public readonly record struct PlayOptions
{
    // Null stands for 1, so that `default` means the defaults.
    private readonly float? weight;
    private readonly float? speed;

    /// <summary>What the clip does at its end.</summary>
    public PlayMode Mode { get; init; }

    /// <summary>How it joins what the layer is playing.</summary>
    public Blending Blending { get; init; }

    /// <summary>Seconds in which it reaches its weight.</summary>
    public double Fade { get; init; }

    /// <summary>The shape of the fade.</summary>
    public Ease Ease { get; init; }

    /// <summary>Seconds to skip from where it would start.</summary>
    public double StartTime { get; init; }

    /// <summary>Its weight after the fade, from 0 to 1.</summary>
    public float Weight { get => weight ?? 1; init => weight = value; }

    /// <summary>Its speed. At a negative one it starts from its end.</summary>
    public float Speed { get => speed ?? 1; init => speed = value; }

    /// <summary>Whether to start again if it is playing. Otherwise it keeps its time, speed and mode.</summary>
    public bool Restart { get; init; }

    internal unsafe KnPlayOptions ToNative()
    {
        KnPlayOptions options;
        Check(kn_play_options_init(&options, (nuint)sizeof(KnPlayOptions)));
        return options with
        {
            flags = Flag(Restart, KN_PLAY_FLAG_RESTART),
            fade = Fade,
            start_time = StartTime,
            weight = Weight,
            speed = Speed,
            mode = (uint)Mode,
            blending = (uint)Blending,
            ease = (uint)Ease,
        };
    }
}

/// <summary>What a clip does at its end.</summary>
public enum PlayMode
{
    /// <summary>It loops, unless it has a repeat count; then it holds.</summary>
    Auto = (int)KN_PLAY_AUTO,
    /// <summary>It plays once, and is removed.</summary>
    Once = (int)KN_PLAY_ONCE,
    /// <summary>It plays once, and holds its end.</summary>
    Hold = (int)KN_PLAY_HOLD,
    /// <summary>It loops.</summary>
    Loop = (int)KN_PLAY_LOOP,
    /// <summary>It plays there and back for ever.</summary>
    PingPong = (int)KN_PLAY_PINGPONG,
}

/// <summary>How a clip joins what a layer is playing.</summary>
public enum Blending
{
    /// <summary>The others are interrupted and fade out, except those that are additive.</summary>
    Replace = (int)KN_BLENDING_REPLACE,
    /// <summary>It is mixed with the others. Weights that add up to more than 1 are scaled down.</summary>
    Linear = (int)KN_BLENDING_LINEAR,
    /// <summary>Its difference from its first pose is added to the others.</summary>
    Additive = (int)KN_BLENDING_ADDITIVE,
}

/// <summary>The shape of a fade.</summary>
public enum Ease
{
    /// <summary>At one rate.</summary>
    Linear = (int)KN_EASE_LINEAR,
    /// <summary>Slow at the start.</summary>
    In = (int)KN_EASE_IN,
    /// <summary>Slow at the end.</summary>
    Out = (int)KN_EASE_OUT,
    /// <summary>Slow at both ends.</summary>
    InOut = (int)KN_EASE_IN_OUT,
}
