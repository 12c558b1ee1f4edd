namespace Kineo;

public sealed unsafe partial class World
{
    private Sprite[] sprites = [];
    private Sprite[] changedSprites = [];
    private Hitbox[] hitboxes = [];

    /// <summary>What to add to the camera now.</summary>
    public Shake Shake
    {
        get
        {
            KnShake result;
            Check(kn_world_shake(Handle, &result));
            return new Shake(result);
        }
    }

    /// <summary>
    /// Every sprite in drawing order: by rising depth, then by animator, then from the back. The span lasts until the next call.
    /// </summary>
    public ReadOnlySpan<Sprite> GetSprites() => Refill(ref sprites, Handle, static (world, items, capacity, count) =>
        kn_world_sprites(world, (KnSprite*)items, capacity, count));

    /// <summary>
    /// All the sprites of each animator whose picture the last update changed. One that has been left with none gives a blank
    /// sprite whose count is 0. The span lasts until the next call.
    /// </summary>
    public ReadOnlySpan<Sprite> GetChangedSprites() => Refill(ref changedSprites, Handle, static (world, items, capacity, count) =>
        kn_world_changed_sprites(world, (KnSprite*)items, capacity, count));

    /// <summary>Every active hitbox, in order of animator. The span lasts until the next call.</summary>
    public ReadOnlySpan<Hitbox> GetHitboxes() => Refill(ref hitboxes, Handle, static (world, items, capacity, count) =>
        kn_world_hitboxes(world, (KnHitbox*)items, capacity, count));

    /// <summary>Adds from 0 to 1 to the trauma that shakes the camera, which stops at 1 and dies away.</summary>
    public void AddTrauma(float amount) => Check(kn_world_add_trauma(Handle, amount));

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
