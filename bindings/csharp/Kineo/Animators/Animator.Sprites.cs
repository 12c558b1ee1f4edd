namespace Kineo;

public readonly unsafe partial struct Animator
{
    /// <summary>
    /// The way that it faces.
    /// </summary>
    public Facing Facing => (Facing)Look.facing;

    /// <summary>How the host has mirrored it, on top of any flip that its facing gives.</summary>
    public Flips Flips => (Flips)Look.flips;

    /// <summary>What multiplies the colours of all its sprites. The alpha is its opacity.</summary>
    public Vector4 Tint => Look.tint.Managed;

    /// <summary>Its sort depth. <see cref="World.GetSprites"/> lists a higher one later, so in front.</summary>
    public float Depth => Look.depth;

    /// <summary>The seconds of hit-stop that it has left.</summary>
    public double HitStopLeft => Look.hit_stop;

    private KnLook Look
    {
        get
        {
            KnLook result;
            Check(kn_animator_look(Handle, &result));
            return result;
        }
    }

    /// <summary>Turns it from the next update on. The facing must be among the document's <c>ways</c>.</summary>
    public void SetFacing(Facing facing) => Check(kn_animator_set_facing(Handle, (uint)facing));

    /// <summary>Mirrors its sprites and hitboxes about the pivot.</summary>
    public void SetFlips(Flips flips) => Check(kn_animator_set_flips(Handle, (uint)flips));

    /// <summary>Sets its tint. Red, green and blue may be brighter than 1.</summary>
    public void SetTint(Vector4 tint) => Check(kn_animator_set_tint(Handle, tint));

    /// <summary>Sets its sort depth.</summary>
    public void SetDepth(float depth) => Check(kn_animator_set_depth(Handle, depth));

    /// <summary>Turns it toward a velocity or an aim, by the document's dead zone and hysteresis.</summary>
    public void Face(Vector2 toward) => Check(kn_animator_face(Handle, toward));

    /// <summary>Writes its sprites from the back, and returns the part of the span that it wrote.</summary>
    public Span<Sprite> GetSprites(Span<Sprite> sprites) => Fill(sprites, Handle, ReadSprites);

    /// <summary>The same, into an array that is replaced by a larger one when it must be.</summary>
    public Span<Sprite> GetSprites(ref Sprite[] sprites) => Refill(ref sprites, Handle, ReadSprites);

    /// <summary>Writes its active hitboxes, and returns the part of the span that it wrote.</summary>
    public Span<Hitbox> GetHitboxes(Span<Hitbox> hitboxes) => Fill(hitboxes, Handle, static (animator, items, capacity, count) =>
        kn_animator_hitboxes(animator, (KnHitbox*)items, capacity, count));

    /// <summary>
    /// Its first active hitbox of that name, or null if it has none now. One that has the name of a window is active only while
    /// that is open.
    /// </summary>
    public Hitbox? GetHitbox(Name name)
    {
        KnHitbox result;
        Check(kn_animator_hitbox(Handle, name.Hash, &result));
        return (result.flags & KN_HITBOX_ACTIVE) != 0 ? new Hitbox(result) : null;
    }

    /// <summary>Lists the names of its sprite layers: its layers, the layers split from its art, and its slots.</summary>
    public Name[] GetSpriteLayers()
    {
        var animator = Handle;
        return List<Name>((items, capacity, count) => kn_animator_sprite_layers(animator, (ulong*)items, capacity, count));
    }

    /// <summary>Reads how a sprite layer is drawn.</summary>
    public LayerStyle GetLayerStyle(Name layer)
    {
        KnLayerStyle result;
        Check(kn_animator_layer_style(Handle, layer.Hash, &result));
        return LayerStyle.From(result);
    }

    /// <summary>Sets how a sprite layer is drawn, in place of what the document says.</summary>
    public void SetLayerStyle(Name layer, LayerStyle style)
    {
        var raw = style.ToNative();
        Check(kn_animator_set_layer_style(Handle, layer.Hash, &raw));
    }

    /// <summary>Puts equipment in a slot. A slot that the document does not declare is made, and follows the base layer.</summary>
    public void Equip(Name slot, Name equipment) => Check(kn_animator_equip(Handle, slot.Hash, equipment.Hash));

    /// <summary>Empties a slot.</summary>
    public void Unequip(Name slot) => Check(kn_animator_unequip(Handle, slot.Hash));

    /// <summary>The name of what is in a slot, or no name.</summary>
    public Name GetEquipped(Name slot)
    {
        ulong result;
        Check(kn_animator_equipped(Handle, slot.Hash, &result));
        return new Name(result);
    }

    /// <summary>
    /// Lets it equip, as <paramref name="name"/>, the clips of <paramref name="art"/> whose names start with
    /// <paramref name="prefix"/>.
    /// </summary>
    public void AddEquipment(string name, Controller art, string? prefix = null)
    {
        fixed (byte* nameText = Utf8(name), prefixText = Utf8(prefix))
        {
            Check(kn_animator_add_equipment(Handle, nameText, art.Handle, prefixText));
        }
    }

    /// <summary>Covers its sprites with a colour for a moment. The flash runs on through a pause and a hit-stop.</summary>
    /// <param name="color">By default white. The alpha is how far it replaces the sprite's own colours.</param>
    /// <param name="duration">In seconds; by default 0.12.</param>
    /// <param name="flicker">How many times a second it goes on and off. At 0 it holds for half its duration, then fades.</param>
    public void Flash(Vector4? color = null, double? duration = null, float flicker = 0)
    {
        KnFlashOptions options;
        Check(kn_flash_options_init(&options, (nuint)sizeof(KnFlashOptions)));
        options.duration = duration ?? options.duration;
        options.color = color ?? options.color.Managed;
        options.flicker = flicker;
        Check(kn_animator_flash(Handle, &options));
    }

    /// <summary>Scales its sprites about the pivot, from where they spring back within that many seconds.</summary>
    public void Squash(Vector2 scale, double duration) => Check(kn_animator_squash(Handle, scale, duration));

    /// <summary>Stops its clock for that many seconds of the world's time, unless it is stopped for longer.</summary>
    public void HitStop(double duration) => Check(kn_animator_hit_stop(Handle, duration));

    private static int ReadSprites(KnAnimator animator, Sprite* items, nuint capacity, nuint* count) =>
        kn_animator_sprites(animator, (KnSprite*)items, capacity, count);
}
