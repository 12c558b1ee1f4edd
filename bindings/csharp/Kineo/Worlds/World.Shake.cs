namespace Kineo;

public sealed unsafe partial class World
{
    /// <summary>Sets how trauma turns into shake. What is left out goes back to its default, even if an earlier call set it.</summary>
    /// <param name="offset">The furthest that the camera moves; by default 8 and 8.</param>
    /// <param name="angle">The furthest that it turns; by default 0.05 radians.</param>
    /// <param name="frequency">How many times a second it changes course; by default 25.</param>
    /// <param name="duration">The seconds in which a trauma of 1 dies away; by default 0.8.</param>
    /// <param name="seed">Chooses the noise; by default 0.</param>
    public void SetShakeOptions(Vector2? offset = null, float? angle = null, float? frequency = null, double? duration = null, ulong seed = 0)
    {
        KnShakeOptions options;
        Check(kn_shake_options_init(&options, (nuint)sizeof(KnShakeOptions)));
        options.offset = offset ?? options.offset.Managed;
        options.angle = angle ?? options.angle;
        options.frequency = frequency ?? options.frequency;
        options.duration = duration ?? options.duration;
        options.seed = seed;
        Check(kn_world_set_shake_options(Handle, &options));
    }
}
