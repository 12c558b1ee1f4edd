namespace Kineo;

public readonly partial struct Animator
{
    /// <summary>The base layer's state.</summary>
    public Name State => GetStatus().State;

    /// <summary>Completes, within an update, when the state that a layer is in now finishes or is left.</summary>
    public Task<Ending> WhenStateEnds(Name layer = default)
    {
        var status = GetStatus(layer);
        if (status.State.IsNone)
        {
            throw new KineoException(ErrorKind.InvalidState, "the layer has no states; wait for a Playback instead");
        }
        return status.IsFinished ? Task.FromResult(Ending.Finished) : Wait(new StateWaiter(this, status));
    }

    internal Task<Ending> Wait(Waiter waiter)
    {
        waiter.Skip = (int)World.Info.pending_event_count;
        return World.Listeners.Wait(this, waiter);
    }
}
