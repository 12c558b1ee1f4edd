namespace Kineo;

public sealed unsafe partial class World
{
    /// <summary>Copies the world into a snapshot. One that is used again allocates only to grow.</summary>
    public void TakeSnapshot(Snapshot snapshot)
    {
        Check(kn_world_take_snapshot(Handle, snapshot.Handle));
        snapshot.Clock = (UnscaledTime, LastStep);
        Listeners.Keep(snapshot);
    }

    /// <summary>
    /// Makes the world what it was. Animators destroyed since are back, with their handlers and setters. Those created since are
    /// gone, and their handles may be issued again: roll back your own copies too.
    /// </summary>
    public void RestoreSnapshot(Snapshot snapshot)
    {
        Check(kn_world_restore_snapshot(Handle, snapshot.Handle));
        ((UnscaledTime, LastStep), eventsAreRead) = (snapshot.Clock, false);
        Listeners.Restored(this, snapshot);
    }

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
        KnLoadedAnimator[] loaded = [];
        int length = Refill(ref loaded, Handle, (world, items, capacity, count) => kn_world_load(world, data, size, options, items, capacity, count)).Length;
        return [.. loaded.Take(length).Select(item => new Animator(item.animator))];
    }
}
