namespace Kineo;

/// <summary>Waits for something on a layer to end.</summary>
internal abstract class Waiter
{
    private readonly TaskCompletionSource<Ending> source = new();

    /// <summary>The events that lead the next update's list and were caused before the wait began.</summary>
    public int Skip { get; set; }

    /// <summary>How it ended, once that is known. The task completes later, when it is safe to run the host's code.</summary>
    public Ending? Ending { get; set; }

    public Task<Ending> Task => source.Task;

    /// <summary>The ending that one of its animator's events brings, if any.</summary>
    public abstract Ending? Observe(in AnimationEvent happened);

    /// <summary>Finds an ending that brought no event, as a restore or a reload does not.</summary>
    public abstract Ending? Verify(bool afterUpdate);

    public void Complete() => source.SetResult(Ending!.Value);
}

/// <summary>Waits for the last of the <paramref name="pending"/> plays of a name. Each ends with one event, on any layer, in their order.</summary>
internal sealed class ClipWaiter(Animator animator, Name layer, Name name, int pending, bool untilBlendOut) : Waiter
{
    public override Ending? Observe(in AnimationEvent happened) => happened.Kind switch
    {
        _ when happened.Layer != layer || happened.Name != name => null,
        EventKind.BlendOut when untilBlendOut && pending == 1 => Kineo.Ending.Finished,
        EventKind.Finished => --pending == 0 ? Kineo.Ending.Finished : null,
        EventKind.Interrupted => --pending == 0 ? Kineo.Ending.Interrupted : null,
        _ => null,
    };

    public override unsafe Ending? Verify(bool afterUpdate)
    {
        uint left;
        KnPlaybackInfo raw;
        pending = kn_playback_pending(animator.Handle, layer.Hash, name.Hash, &left) == KN_OK ? Math.Min(pending, (int)left) : 0;
        if (pending > 0 && !(untilBlendOut && left == 1))
        {
            return null;
        }
        var info = kn_playback_info(animator.Handle, layer.Hash, name.Hash, &raw) == KN_OK ? new PlaybackInfo(raw) : default;
        return pending > 0 ? (info is { IsBlendingOut: true, IsFinished: false } ? Kineo.Ending.Finished : null)
            : info.IsFinished ? Kineo.Ending.Finished : Kineo.Ending.Interrupted;
    }
}

/// <summary>Waits for the end of the state that a layer is in. A layer that is off or weighs nothing reports no states, so this looks.</summary>
internal sealed class StateWaiter(Animator animator, LayerStatus start) : Waiter
{
    private double timeInState = start.TimeInState;

    public override Ending? Observe(in AnimationEvent happened) => happened.Kind switch
    {
        _ when happened.Layer != start.Layer => null,
        EventKind.Finished when happened.State == start.State => Kineo.Ending.Finished,
        EventKind.Exit when happened.Name == start.State => Kineo.Ending.Interrupted,
        _ => null,
    };

    public override unsafe Ending? Verify(bool afterUpdate)
    {
        KnLayerStatus raw;
        if (kn_animator_status(animator.Handle, start.Layer.Hash, &raw) != KN_OK)
        {
            return Kineo.Ending.Interrupted;
        }
        var status = new LayerStatus(raw);
        bool enteredAgain = afterUpdate && status.TimeInState < timeInState;
        timeInState = status.TimeInState;
        if (status.State != start.State || enteredAgain)
        {
            return afterUpdate && status.PreviousState == start.State && status.PreviousHadFinished ? Kineo.Ending.Finished : Kineo.Ending.Interrupted;
        }
        return status.IsFinished ? Kineo.Ending.Finished : null;
    }
}
