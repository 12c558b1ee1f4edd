// Generated from bindings/c/src by `cargo xtask generate`.
#nullable enable

namespace Kineo;

unsafe partial class World
{
    /// <summary>Sets what multiplies every <c>dt</c>: 0 or more.</summary>
    internal void SetTimeScale(float scale)
    {
        Check(kn_world_set_time_scale(Handle, scale));
    }

    /// <summary>Stops or restarts the world's time. While it is stopped, an update has a <c>dt</c> of 0.</summary>
    internal void SetPaused(bool paused)
    {
        Check(kn_world_set_paused(Handle, paused));
    }

    /// <summary>Reads where a world is.</summary>
    internal KnWorldInfo Info
    {
        get
        {
            KnWorldInfo given;
            Check(kn_world_info(Handle, &given));
            return given;
        }
    }

    /// <summary>Lists a world's animators, in the order of their events.</summary>
    public Animator[] GetAnimators()
    {
        Animator[] list = [];
        nuint listed;
        while (true)
        {
            fixed (Animator* items = list)
            {
                if (Fits(kn_world_animators(Handle, (KnAnimator*)items, (nuint)list.Length, &listed), listed, ref list))
                {
                    return Trim(list, listed);
                }
            }
        }
    }

    private PropertyValue[] propertiesBuffer = [];

    /// <summary>Lists the properties of every animator. The span lasts until the next call.</summary>
    public ReadOnlySpan<PropertyValue> GetProperties()
    {
        nuint listed;
        while (true)
        {
            fixed (PropertyValue* items = propertiesBuffer)
            {
                if (Fits(kn_world_properties(Handle, (KnProperty*)items, (nuint)propertiesBuffer.Length, &listed), listed, ref propertiesBuffer))
                {
                    return propertiesBuffer.AsSpan(0, (int)listed);
                }
            }
        }
    }

    private PropertyValue[] changedPropertiesBuffer = [];

    /// <summary>
    /// Lists the properties of every animator to which the last update gave another value. The span lasts until the next call.
    /// </summary>
    public ReadOnlySpan<PropertyValue> GetChangedProperties()
    {
        nuint listed;
        while (true)
        {
            fixed (PropertyValue* items = changedPropertiesBuffer)
            {
                if (Fits(kn_world_changed_properties(Handle, (KnProperty*)items, (nuint)changedPropertiesBuffer.Length, &listed), listed, ref changedPropertiesBuffer))
                {
                    return changedPropertiesBuffer.AsSpan(0, (int)listed);
                }
            }
        }
    }

    private Sprite[] spritesBuffer = [];

    /// <summary>
    /// Lists every sprite in drawing order: by rising depth, then by animator, and within an animator from the back. The span lasts
    /// until the next call.
    /// </summary>
    public ReadOnlySpan<Sprite> GetSprites()
    {
        nuint listed;
        while (true)
        {
            fixed (Sprite* items = spritesBuffer)
            {
                if (Fits(kn_world_sprites(Handle, (KnSprite*)items, (nuint)spritesBuffer.Length, &listed), listed, ref spritesBuffer))
                {
                    return spritesBuffer.AsSpan(0, (int)listed);
                }
            }
        }
    }

    private Sprite[] changedSpritesBuffer = [];

    /// <summary>
    /// Lists all the sprites of each animator whose picture the last update changed, or that the host changed before it; in order of
    /// animator, whatever their depth. One that has been left with none gives a blank sprite whose <c>count</c> is 0. A destroyed
    /// animator is not listed. The span lasts until the next call.
    /// </summary>
    public ReadOnlySpan<Sprite> GetChangedSprites()
    {
        nuint listed;
        while (true)
        {
            fixed (Sprite* items = changedSpritesBuffer)
            {
                if (Fits(kn_world_changed_sprites(Handle, (KnSprite*)items, (nuint)changedSpritesBuffer.Length, &listed), listed, ref changedSpritesBuffer))
                {
                    return changedSpritesBuffer.AsSpan(0, (int)listed);
                }
            }
        }
    }

    private Hitbox[] hitboxesBuffer = [];

    /// <summary>
    /// Lists every active hitbox, in order of animator. One that has the name of a window, in any of its animator's clips, is active
    /// only while that window is open; an empty one never is. The span lasts until the next call.
    /// </summary>
    public ReadOnlySpan<Hitbox> GetHitboxes()
    {
        nuint listed;
        while (true)
        {
            fixed (Hitbox* items = hitboxesBuffer)
            {
                if (Fits(kn_world_hitboxes(Handle, (KnHitbox*)items, (nuint)hitboxesBuffer.Length, &listed), listed, ref hitboxesBuffer))
                {
                    return hitboxesBuffer.AsSpan(0, (int)listed);
                }
            }
        }
    }

    /// <summary>Reads how a world turns trauma into shake.</summary>
    public ShakeOptions ShakeOptions
    {
        get
        {
            KnShakeOptions given;
            Check(kn_world_shake_options(Handle, &given, (nuint)sizeof(KnShakeOptions)));
            return new ShakeOptions(given);
        }
    }

    /// <summary>Adds from 0 to 1 to a world's trauma, which stops at 1 and dies away with the world's time.</summary>
    public void AddTrauma(float amount)
    {
        Check(kn_world_add_trauma(Handle, amount));
    }

    /// <summary>Reads what to add to the camera now.</summary>
    public Shake Shake
    {
        get
        {
            KnShake given;
            Check(kn_world_shake(Handle, &given));
            return new Shake(given);
        }
    }

    /// <summary>Copies a world into a snapshot. One that is used again allocates only to grow.</summary>
    public void TakeSnapshot(Snapshot snapshot)
    {
        Check(kn_world_take_snapshot(Handle, snapshot.Handle));
    }

    /// <summary>
    /// A number that is equal on two worlds whose logic is in step, on any platform. It leaves out user data, levels of detail and
    /// camera shake, which differ between peers.
    /// </summary>
    public ulong GetChecksum()
    {
        ulong given;
        Check(kn_world_checksum(Handle, &given));
        return given;
    }

    /// <summary>Saves every animator, and the world's time.</summary>
    public byte[] Save()
    {
        byte[] list = [];
        nuint listed;
        while (true)
        {
            fixed (byte* items = list)
            {
                if (Fits(kn_world_save(Handle, items, (nuint)list.Length, &listed), listed, ref list))
                {
                    return Trim(list, listed);
                }
            }
        }
    }

    private Reset[] resetsBuffer = [];

    /// <summary>
    /// Lists what could not be kept by the last load, or by the last update if it took up a reload. The next load or update clears
    /// the list. The span lasts until the next call.
    /// </summary>
    public ReadOnlySpan<Reset> GetResets()
    {
        nuint listed;
        while (true)
        {
            fixed (Reset* items = resetsBuffer)
            {
                if (Fits(kn_world_resets(Handle, (KnReset*)items, (nuint)resetsBuffer.Length, &listed), listed, ref resetsBuffer))
                {
                    return resetsBuffer.AsSpan(0, (int)listed);
                }
            }
        }
    }
}
