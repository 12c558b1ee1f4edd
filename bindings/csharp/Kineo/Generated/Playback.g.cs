// Generated from bindings/c/src by `cargo xtask generate`.
#nullable enable

namespace Kineo;

unsafe partial struct Playback
{
    /// <summary>Reads one playback.</summary>
    public PlaybackInfo Info
    {
        get
        {
            KnPlaybackInfo outputValue;
            Check(kn_playback_info(animator.Handle, layer.Hash, clip.Hash, &outputValue));
            return new PlaybackInfo(outputValue);
        }
    }

    /// <summary>
    /// How many plays under the name are on the layer or in its queue, and have not finished. They end in the order in which they
    /// were asked for, so this tells a binding which event ends the latest.
    /// </summary>
    internal int Pending
    {
        get
        {
            uint outputValue;
            Check(kn_playback_pending(animator.Handle, layer.Hash, clip.Hash, &outputValue));
            return (int)outputValue;
        }
    }

    /// <summary>Pauses or resumes a playback.</summary>
    internal void SetPaused(bool paused)
    {
        Check(kn_playback_set_paused(animator.Handle, layer.Hash, clip.Hash, paused));
    }

    /// <summary>Interrupts and rewinds a playback. It shows its first frame until it is resumed or played.</summary>
    public void Stop()
    {
        Check(kn_playback_stop(animator.Handle, layer.Hash, clip.Hash));
    }

    /// <summary>Plays it again from its start.</summary>
    public void Restart()
    {
        Check(kn_playback_restart(animator.Handle, layer.Hash, clip.Hash));
    }

    /// <summary>Interrupts a playback, and takes it off the layer over a fade of that many seconds.</summary>
    public void Remove(double fade = 0)
    {
        Check(kn_playback_remove(animator.Handle, layer.Hash, clip.Hash, fade));
    }

    /// <summary>Takes its weight to a value from 0 to 1, over a fade of that many seconds.</summary>
    public void SetWeight(float weight, double fade = 0)
    {
        Check(kn_playback_set_weight(animator.Handle, layer.Hash, clip.Hash, weight, fade));
    }

    /// <summary>Sets its speed, which may be 0 or negative.</summary>
    public void SetSpeed(float speed)
    {
        Check(kn_playback_set_speed(animator.Handle, layer.Hash, clip.Hash, speed));
    }

    /// <summary>Sets its speed to that at which it shows <c>fps</c> frames a second.</summary>
    public void SetFps(float fps)
    {
        Check(kn_playback_set_fps(animator.Handle, layer.Hash, clip.Hash, fps));
    }

    /// <summary>Sets what it does at its end: whether it loops, for one.</summary>
    public void SetMode(PlayMode mode)
    {
        Check(kn_playback_set_mode(animator.Handle, layer.Hash, clip.Hash, (uint)mode));
    }

    /// <summary>Sets its time, normalised time or frame. Nothing that is skipped fires, and there is no root motion.</summary>
    public void Seek(double position, SeekUnit unit = SeekUnit.Time)
    {
        Check(kn_playback_seek(animator.Handle, layer.Hash, clip.Hash, (uint)unit, position));
    }

    /// <summary>Goes to the start of one of its clip's sections now.</summary>
    public void JumpToSection(Name section)
    {
        Check(kn_playback_jump_to_section(animator.Handle, layer.Hash, clip.Hash, section.Hash));
    }

    /// <summary>
    /// Says which section follows one of its clip's, in place of the document's <c>next</c>. With no name, it plays on from there.
    /// </summary>
    public void SetNextSection(Name section, Name next = default)
    {
        Check(kn_playback_set_next_section(animator.Handle, layer.Hash, clip.Hash, section.Hash, next.Hash));
    }
}
