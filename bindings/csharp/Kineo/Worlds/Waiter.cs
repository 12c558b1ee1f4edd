namespace Kineo;

/// <summary>Waits for the end of a state, or of a clip that is played directly.</summary>
internal sealed class Waiter(Animator animator, Name layer, Name name, bool isState)
{
    private readonly TaskCompletionSource<Ending> source = new();
    private bool wasPaused;
    private double timeInState;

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

    /// <summary>Finds an ending that brought no event: after a restore or a reload, or on a layer that is off or weighs nothing.</summary>
    public unsafe void Verify(bool afterUpdate)
    {
        if (Ending is not null)
        {
            return;
        }
        KnLayerStatus status;
        if (kn_animator_status(animator.Handle, layer.Hash, &status) != KN_OK)
        {
            Ending = Kineo.Ending.Interrupted;
            return;
        }
        Ending = isState ? VerifyState(status, afterUpdate) : VerifyClip(afterUpdate && status.state == KN_NAME_NONE);
    }

    public void Complete() => source.SetResult(Ending!.Value);

    private Ending? VerifyState(in KnLayerStatus status, bool afterUpdate)
    {
        bool enteredAgain = afterUpdate && status.time_in_state < timeInState;
        timeInState = status.time_in_state;
        if (status.state != name.Hash || enteredAgain)
        {
            bool hadFinished = status.previous_state == name.Hash && (status.flags & KN_LAYER_PREVIOUS_FINISHED) != 0;
            return afterUpdate && hadFinished ? Kineo.Ending.Finished : Kineo.Ending.Interrupted;
        }
        return (status.flags & KN_LAYER_FINISHED) != 0 ? Kineo.Ending.Finished : null;
    }

    private unsafe Ending? VerifyClip(bool afterUpdate)
    {
        KnPlaybackInfo playback;
        if (kn_playback_info(animator.Handle, layer.Hash, name.Hash, &playback) != KN_OK)
        {
            // Even a silent layer reports interrupting a running clip. So unless a reload took it, this one removed itself.
            KnClipInfo clip;
            return afterUpdate && !wasPaused && kn_animator_clip_info(animator.Handle, name.Hash, &clip) == KN_OK ? Kineo.Ending.Finished : Kineo.Ending.Interrupted;
        }
        wasPaused = (playback.flags & KN_PLAYBACK_PAUSED) != 0;
        return (playback.flags & KN_PLAYBACK_FINISHED) != 0 ? Kineo.Ending.Finished : null;
    }
}
