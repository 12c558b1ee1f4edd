namespace Kineo;

public readonly unsafe partial struct Animator
{
    /// <summary>The base layer's state.</summary>
    public Name State => GetStatus().State;

    /// <summary>Reads where a layer is.</summary>
    public LayerStatus GetStatus(Name layer = default)
    {
        KnLayerStatus result;
        Check(kn_animator_status(Handle, layer.Hash, &result));
        return new LayerStatus(result);
    }

    /// <summary>Whether a layer is in that state, or anywhere within that nested machine.</summary>
    public bool IsInState(Name state, Name layer = default)
    {
        bool result;
        Check(kn_animator_is_in_state(Handle, layer.Hash, state.Hash, &result));
        return result;
    }

    /// <summary>Whether a window of that name is open on any layer.</summary>
    public bool IsWindowOpen(Name window)
    {
        bool result;
        Check(kn_animator_is_window_open(Handle, window.Hash, &result));
        return result;
    }

    /// <summary>Writes the clips that a layer shows, fading or not, and returns the part of the span that it wrote.</summary>
    public Span<ClipWeight> GetClipWeights(Span<ClipWeight> weights, Name layer = default) =>
        Fill(weights, (Handle, layer), static (of, items, capacity, count) =>
            kn_animator_clip_weights(of.Handle, of.layer.Hash, (KnClipWeight*)items, capacity, count));

    /// <summary>
    /// Enters a state now, whatever the locks and the transitions, with a fade of that many seconds. The current state restarts.
    /// </summary>
    public void ForceState(Name state, double fade = 0, Name layer = default) => Check(kn_animator_force_state(Handle, layer.Hash, state.Hash, fade));

    /// <summary>
    /// Goes to a state along the shortest path of transitions. Each waits for its gates and the lock, but not for its condition.
    /// </summary>
    public void Travel(Name state, Name layer = default) => Check(kn_animator_travel(Handle, layer.Hash, state.Hash));

    /// <summary>Moves the playhead of a layer's state, or of the clip that it played last. Nothing that is skipped fires.</summary>
    public void Seek(double position, SeekUnit unit = SeekUnit.Time, Name layer = default) =>
        Check(kn_animator_seek(Handle, layer.Hash, (uint)unit, position));

    /// <summary>Switches a layer on or off. One that is off stays in step, but shows and fires nothing.</summary>
    public void SetLayerEnabled(Name layer, bool enabled) => Check(kn_animator_set_layer_enabled(Handle, layer.Hash, enabled));

    /// <summary>Sets how much of a layer shows, from 0 to 1.</summary>
    public void SetLayerWeight(Name layer, float weight) => Check(kn_animator_set_layer_weight(Handle, layer.Hash, weight));

    /// <summary>Completes, within an update, when the state that a layer is in now finishes or is left.</summary>
    public Task<Ending> WhenStateEnds(Name layer = default)
    {
        var status = GetStatus(layer);
        if (status.State.IsNone)
        {
            throw new KineoException(ErrorKind.InvalidState, "the layer has no states; wait for a Playback instead");
        }
        return status.IsFinished ? Task.FromResult(Ending.Finished) : Wait(status.Layer, status.State, isState: true);
    }

    internal Task<Ending> Wait(Name layer, Name name, bool isState) =>
        World.Listeners.Wait(this, new Waiter(this, layer, name, isState) { Skip = (int)World.Info.pending_event_count });
}
