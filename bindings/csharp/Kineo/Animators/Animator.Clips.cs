namespace Kineo;

public readonly unsafe partial struct Animator
{
    /// <summary>
    /// Plays a clip on a layer with no states, by default in place of the others. One that is playing is left alone, so this may be
    /// called in every frame.
    /// </summary>
    public Playback Play(Name clip, PlayOptions? options = null, Name layer = default)
    {
        var raw = options.GetValueOrDefault().Raw;
        Check(kn_animator_play(Handle, layer.Hash, clip.Hash, &raw));
        return GetPlayback(raw.alias == KN_NAME_NONE ? clip : new Name(raw.alias), layer);
    }

    /// <summary>
    /// Plays a clip, by default once from its start and holding its end, and completes within the update in which it ends. With a
    /// <see cref="PlayOptions.FadeOut"/> it is an action, which blends out and leaves its layer.
    /// </summary>
    public Task<Ending> PlayAsync(Name clip, PlayOptions? options = null, Name layer = default)
    {
        var chosen = options ?? new PlayOptions { Restart = true };
        return Play(clip, chosen is { Mode: PlayMode.Auto, FadeOut: < 0 } ? chosen with { Mode = PlayMode.Hold } : chosen, layer).WhenEnded();
    }

    /// <summary>Adds a layer with no states above the others, for actions of the whole body.</summary>
    public void AddLayer(string name, AddedLayerFlags choices = AddedLayerFlags.None) => AddLayer(name, [], choices);

    /// <summary>Plays a clip in place of the others, with a fade of that many seconds.</summary>
    public Playback Crossfade(Name clip, double fade, Name layer = default)
    {
        Check(kn_animator_crossfade(Handle, layer.Hash, clip.Hash, fade));
        return GetPlayback(clip, layer);
    }

    /// <summary>The handle for a clip on a layer, or for the alias that it was played under. Using it throws unless the clip is there.</summary>
    public Playback GetPlayback(Name clip, Name layer = default) => new(this, layer, clip);
}
