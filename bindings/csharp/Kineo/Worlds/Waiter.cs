namespace Kineo;

/// <summary>Waits for the end of a state, or of a clip that is played directly.</summary>
internal sealed class Waiter(Animator animator, Name layer, Name name, bool isState)
{
    private readonly TaskCompletionSource<Ending> source = new();

    /// <summary>The events that lead the next update's list and were caused before the wait began.</summary>
    public int Skip { get; set; }

    /// <summary>How it ended, once that is known. The task completes later, when it is safe to run the host's code.</summary>
    public Ending? Ending { get; set; }

    public Task<Ending> Task => source.Task;

    public void Observe(in AnimationEvent happened, int index)
    {
        if (Ending is not null || index < Skip || happened.Layer != layer)
        {
            return;
        }
        Ending = happened.Kind switch
        {
            EventKind.Finished when name == (isState ? happened.State : happened.Name) => Kineo.Ending.Finished,
            EventKind.Exit when isState && happened.Name == name => Kineo.Ending.Interrupted,
            EventKind.Interrupted when !isState && happened.Name == name => Kineo.Ending.Interrupted,
            _ => null,
        };
    }

    /// <summary>Ends the wait if what it waits for has gone with no event, as after a restore or a reload.</summary>
    public unsafe void Verify()
    {
        if (Ending is not null)
        {
            return;
        }
        KnLayerStatus status;
        KnPlaybackInfo playback;
        bool isThere = isState
            ? kn_animator_status(animator.Handle, layer.Hash, &status) == KN_OK && status.state == name.Hash
            : kn_playback_info(animator.Handle, layer.Hash, name.Hash, &playback) == KN_OK;
        Ending = isThere ? null : Kineo.Ending.Interrupted;
    }

    public void Complete() => source.SetResult(Ending!.Value);
}
