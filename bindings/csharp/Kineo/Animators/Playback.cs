namespace Kineo;

/// <summary>A handle for a clip that is played directly on a layer.</summary>
public readonly partial struct Playback
{
    private readonly Animator animator;
    private readonly Name layer;
    private readonly Name clip;

    internal Playback(Animator animator, Name layer, Name clip) => (this.animator, this.layer, this.clip) = (animator, layer, clip);

    /// <summary>The clip.</summary>
    public Name Clip => clip;

    /// <summary>Holds it where it is.</summary>
    public void Pause() => SetPaused(true);

    /// <summary>Lets it go on after a pause or a stop.</summary>
    public void Resume() => SetPaused(false);

    /// <summary>Completes, within an update, when it finishes or is interrupted. One that loops can only be interrupted.</summary>
    public Task<Ending> WhenEnded() =>
        Info.IsFinished ? Task.FromResult(Ending.Finished) : animator.Wait(animator.GetStatus(layer).Layer, Clip, isState: false);
}

/// <summary>How a clip or a state ended.</summary>
public enum Ending
{
    /// <summary>It played to its end.</summary>
    Finished,
    /// <summary>It was stopped, replaced or left first, or its animator or world has gone.</summary>
    Interrupted,
}
