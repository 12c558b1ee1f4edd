namespace Kineo;

/// <summary>A handle for a clip that is played directly on a layer.</summary>
public readonly unsafe struct Playback
{
    private readonly Animator animator;
    private readonly Name layer;

    internal Playback(Animator animator, Name layer, Name clip) => (this.animator, this.layer, Clip) = (animator, layer, clip);

    /// <summary>The clip.</summary>
    public Name Clip { get; }

    /// <summary>Where it is now.</summary>
    public PlaybackInfo Info
    {
        get
        {
            KnPlaybackInfo info;
            Check(kn_playback_info(animator.Handle, layer.Hash, Clip.Hash, &info));
            return new PlaybackInfo(info);
        }
    }

    /// <summary>Holds it where it is.</summary>
    public void Pause() => Check(kn_playback_set_paused(animator.Handle, layer.Hash, Clip.Hash, true));

    /// <summary>Lets it go on after a pause or a stop.</summary>
    public void Resume() => Check(kn_playback_set_paused(animator.Handle, layer.Hash, Clip.Hash, false));

    /// <summary>Interrupts and rewinds it. It shows its first frame until it is resumed or played.</summary>
    public void Stop() => Check(kn_playback_stop(animator.Handle, layer.Hash, Clip.Hash));

    /// <summary>Plays it again from its start.</summary>
    public void Restart() => Check(kn_playback_restart(animator.Handle, layer.Hash, Clip.Hash));

    /// <summary>Interrupts it, and takes it off the layer over a fade of that many seconds.</summary>
    public void Remove(double fade = 0) => Check(kn_playback_remove(animator.Handle, layer.Hash, Clip.Hash, fade));

    /// <summary>Takes its weight to a value from 0 to 1, over a fade of that many seconds.</summary>
    public void SetWeight(float weight, double fade = 0) => Check(kn_playback_set_weight(animator.Handle, layer.Hash, Clip.Hash, weight, fade));

    /// <summary>Sets its speed, which may be 0 or negative.</summary>
    public void SetSpeed(float speed) => Check(kn_playback_set_speed(animator.Handle, layer.Hash, Clip.Hash, speed));

    /// <summary>Sets its speed to that at which it shows this many frames a second.</summary>
    public void SetFps(float fps) => Check(kn_playback_set_fps(animator.Handle, layer.Hash, Clip.Hash, fps));

    /// <summary>Sets what it does at its end.</summary>
    public void SetMode(PlayMode mode) => Check(kn_playback_set_mode(animator.Handle, layer.Hash, Clip.Hash, (uint)mode));

    /// <summary>Moves its playhead. Nothing that is skipped fires, and there is no root motion.</summary>
    public void Seek(double position, SeekUnit unit = SeekUnit.Time) =>
        Check(kn_playback_seek(animator.Handle, layer.Hash, Clip.Hash, (uint)unit, position));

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

/// <summary>Where a clip that is played directly is.</summary>
public readonly struct PlaybackInfo
{
    private readonly KnPlaybackInfo raw;

    internal PlaybackInfo(KnPlaybackInfo raw) => this.raw = raw;

    /// <summary>The clip.</summary>
    public Name Clip => new(raw.clip);

    /// <summary>Seconds into the cycle, or if it does not loop into all its passes.</summary>
    public double Time => raw.time;

    /// <summary><see cref="Time"/> as a fraction of the whole.</summary>
    public double NormalizedTime => raw.normalized_time;

    /// <summary>The frame on show, from 0, or -1 if it has no frames.</summary>
    public int Frame => raw.frame;

    /// <summary>Its weight now.</summary>
    public float Weight => raw.weight;

    /// <summary>Its speed.</summary>
    public float Speed => raw.speed;

    /// <summary>Frames a second at that speed, or 0 if it has no frames.</summary>
    public float Fps => raw.fps;

    /// <summary>What it does at its end. Never <see cref="PlayMode.Auto"/>.</summary>
    public PlayMode Mode => (PlayMode)raw.mode;

    /// <summary>Whether it is added to the others.</summary>
    public bool IsAdditive => (raw.flags & KN_PLAYBACK_ADDITIVE) != 0;

    /// <summary>Whether it has been paused or stopped.</summary>
    public bool IsPaused => (raw.flags & KN_PLAYBACK_PAUSED) != 0;

    /// <summary>Whether it holds its end.</summary>
    public bool IsFinished => (raw.flags & KN_PLAYBACK_FINISHED) != 0;
}
