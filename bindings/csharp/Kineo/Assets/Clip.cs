namespace Kineo;

/// <summary>
/// A draft of a clip, made at run time. Each animator to which it is added takes a copy. Its methods return it, so that they
/// chain.
/// </summary>
public sealed partial class Clip : Resource
{
    internal Clip(KnClip handle) : base(handle.id)
    {
    }

    internal KnClip Handle => new() { id = LiveId };

    private protected override void Release(ulong id) => Check(kn_clip_destroy(new KnClip { id = id }));
}

/// <summary>A value at a time.</summary>
/// <param name="Time">In seconds.</param>
/// <param name="Value">The value.</param>
public readonly record struct Key(double Time, Value Value);
