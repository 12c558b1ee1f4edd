namespace Kineo;

public sealed unsafe partial class World
{
    private Reset[] resets = [];

    /// <summary>
    /// A number that is equal on two worlds whose logic is in step, on any platform. It leaves out user data, levels of detail and
    /// camera shake.
    /// </summary>
    public ulong GetChecksum()
    {
        ulong checksum;
        Check(kn_world_checksum(Handle, &checksum));
        return checksum;
    }

    /// <summary>Copies the world into a snapshot. One that is used again allocates only to grow.</summary>
    public void TakeSnapshot(Snapshot snapshot) => Check(kn_world_take_snapshot(Handle, snapshot.Handle));

    /// <summary>
    /// Makes the world what it was. Animators destroyed since are back. Those created since are gone, with their handlers and
    /// bindings, and their handles may be issued again: roll back your own copies too.
    /// </summary>
    public void RestoreSnapshot(Snapshot snapshot)
    {
        Check(kn_world_restore_snapshot(Handle, snapshot.Handle));
        eventsAreRead = false;
        Listeners.Restored(this);
    }

    /// <summary>Saves every animator and the world's time, as bytes that every later version loads on any platform.</summary>
    public byte[] Save() => List<byte>((data, capacity, count) => kn_world_save(Handle, data, capacity, count));

    /// <summary>Adds the animators of a save, and returns them in the order in which they were saved, with their user data.</summary>
    /// <param name="save">What <see cref="Save"/> or <see cref="Animator.Save"/> gave.</param>
    /// <param name="controllers">Every controller that they used, also for swapped clips and equipment.</param>
    /// <param name="clips">The clips that had been added to them.</param>
    public Animator[] Load(ReadOnlySpan<byte> save, IEnumerable<Controller> controllers, IEnumerable<Clip>? clips = null)
    {
        using var pins = new Pins();
        KnController[] controllerHandles = [.. controllers.Select(controller => controller.Handle)];
        KnClip[] clipHandles = [.. clips?.Select(clip => clip.Handle) ?? []];
        var options = pins.Array(new KnWorldLoadOptions[1]);
        Check(kn_world_load_options_init(options, (nuint)sizeof(KnWorldLoadOptions)));
        options->controllers = pins.Array(controllerHandles);
        options->controller_count = (nuint)controllerHandles.Length;
        options->clips = pins.Array(clipHandles);
        options->clip_count = (nuint)clipHandles.Length;
        byte* data = pins.Array(save.ToArray());
        nuint size = (nuint)save.Length;
        var loaded = List<KnLoadedAnimator>((items, capacity, count) => kn_world_load(Handle, data, size, options, items, capacity, count));
        return [.. loaded.Select(item => new Animator(item.animator))];
    }

    /// <summary>
    /// What could not be kept by the last load, or by the last update if it took up a reload. The span lasts until the next call.
    /// </summary>
    public ReadOnlySpan<Reset> GetResets() => Refill(ref resets, Handle, static (world, items, capacity, count) =>
        kn_world_resets(world, (KnReset*)items, capacity, count));
}
