namespace Kineo;

/// <summary>A handle for a clip that is played directly on a layer.</summary>
public readonly partial struct Playback
{
    private readonly Animator animator;
    private readonly Name layer;
    private readonly Name clip;

    internal Playback(Animator animator, Name layer, Name clip) => (this.animator, this.layer, this.clip) = (animator, layer, clip);

    /// <summary>The clip, or the alias that it was played under.</summary>
    public Name Clip => clip;

    /// <summary>Holds it where it is.</summary>
    public void Pause() => SetPaused(true);

    /// <summary>Lets it go on after a pause or a stop.</summary>
    public void Resume() => SetPaused(false);

    /// <summary>
    /// Completes, within an update, when it finishes or is interrupted. One that loops can only be interrupted. If the name is in the
    /// layer's queue, it waits for the last that is there.
    /// </summary>
    public Task<Ending> WhenEnded() => Wait(untilBlendOut: false);

    /// <summary>As <see cref="WhenEnded"/>, but an action counts as finished once it begins to blend out: the time to give control back.</summary>
    public Task<Ending> WhenBlendsOut() => Wait(untilBlendOut: true);

    private Task<Ending> Wait(bool untilBlendOut)
    {
        int pending = Pending;
        if (pending == 0)
        {
            return Task.FromResult(Info.IsFinished ? Ending.Finished : Ending.Interrupted);
        }
        var waiter = new ClipWaiter(animator, animator.GetStatus(layer).Layer, clip, pending, untilBlendOut);
        return waiter.Verify(afterUpdate: false) is { } ending ? Task.FromResult(ending) : animator.Wait(waiter);
    }
}

/// <summary>How a clip or a state ended.</summary>
public enum Ending
{
    /// <summary>It played to its end.</summary>
    Finished,
    /// <summary>It was stopped, replaced or left first, or its animator or world has gone.</summary>
    Interrupted,
}
