namespace Kineo;

public readonly unsafe partial struct Animator
{
    /// <summary>
    /// Plays a clip on a layer with no states, by default in place of the others. One that is playing is left alone, so this may be
    /// called in every frame.
    /// </summary>
    public Playback Play(Name clip, PlayOptions? options = null, Name layer = default)
    {
        var raw = options.GetValueOrDefault().ToNative();
        Check(kn_animator_play(Handle, layer.Hash, clip.Hash, &raw));
        return GetPlayback(clip, layer);
    }

    /// <summary>
    /// Plays a clip, by default once from its start and holding its end, and completes within the update in which it ends.
    /// </summary>
    public Task<Ending> PlayAsync(Name clip, PlayOptions? options = null, Name layer = default)
    {
        var chosen = options ?? new PlayOptions { Restart = true };
        return Play(clip, chosen.Mode == PlayMode.Auto ? chosen with { Mode = PlayMode.Hold } : chosen, layer).WhenEnded();
    }

    /// <summary>Plays a clip in place of the others, with a fade of that many seconds.</summary>
    public Playback Crossfade(Name clip, double fade, Name layer = default)
    {
        Check(kn_animator_crossfade(Handle, layer.Hash, clip.Hash, fade));
        return GetPlayback(clip, layer);
    }

    /// <summary>Whether a clip is on a layer, and neither paused nor finished.</summary>
    public bool IsPlaying(Name clip, Name layer = default)
    {
        bool result;
        Check(kn_animator_is_playing(Handle, layer.Hash, clip.Hash, &result));
        return result;
    }

    /// <summary>The handle for a clip on a layer. Using it throws unless the clip is there.</summary>
    public Playback GetPlayback(Name clip, Name layer = default) => new(this, layer, clip);

    /// <summary>Writes the clips on a layer, oldest first, and returns the part of the span that it wrote.</summary>
    public Span<PlaybackInfo> GetPlaybacks(Span<PlaybackInfo> playbacks, Name layer = default) =>
        Fill(playbacks, (Handle, layer), static (of, items, capacity, count) =>
            kn_animator_playbacks(of.Handle, of.layer.Hash, (KnPlaybackInfo*)items, capacity, count));

    /// <summary>Lists its clips: its controller's, with what was added, removed and swapped.</summary>
    public ClipInfo[] GetClips()
    {
        var animator = Handle;
        return List<ClipInfo>((items, capacity, count) => kn_animator_clips(animator, (KnClipInfo*)items, capacity, count));
    }

    /// <summary>Looks up one of its clips.</summary>
    public ClipInfo GetClip(Name clip)
    {
        KnClipInfo result;
        Check(kn_animator_clip_info(Handle, clip.Hash, &result));
        return new ClipInfo(result);
    }

    /// <summary>Makes a draft of one of its clips, to change and add again.</summary>
    public Clip CopyClip(Name clip)
    {
        KnClip result;
        Check(kn_animator_copy_clip(Handle, clip.Hash, &result));
        return new Clip(result);
    }

    /// <summary>
    /// Takes a copy of a draft. Where it replaces a clip of that name, whatever plays that goes on at the same fraction.
    /// </summary>
    public void AddClip(Clip clip) => Check(kn_animator_add_clip(Handle, clip.Handle));

    /// <summary>Removes a clip from this animator. If it is playing it stops.</summary>
    public void RemoveClip(Name clip) => Check(kn_animator_remove_clip(Handle, clip.Hash));

    /// <summary>
    /// Plays, in place of each clip, the one in <paramref name="set"/> that has its name after <paramref name="prefix"/>. States
    /// and fractions played are kept. Its own controller with no prefix undoes a swap.
    /// </summary>
    public void SwapClips(Controller set, string? prefix = null)
    {
        fixed (byte* text = Utf8(prefix))
        {
            Check(kn_animator_swap_clips(Handle, set.Handle, text));
        }
    }
}
