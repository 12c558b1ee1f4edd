namespace Kineo;

/// <summary>
/// Room for a world's state, in memory. After a restore the same inputs give the same events, frames and poses, bit for bit.
/// </summary>
public sealed unsafe partial class Snapshot : Resource
{
    /// <summary>Makes an empty snapshot, for <see cref="World.TakeSnapshot"/>.</summary>
    public Snapshot() : base(Create())
    {
    }

    internal KnSnapshot Handle => new() { id = LiveId };

    internal (double UnscaledTime, double LastStep) Clock { get; set; }

    internal List<KeyValuePair<Animator, Listeners.Entry>> Listening { get; } = [];

    private protected override void Release(ulong id) => Check(kn_snapshot_destroy(new KnSnapshot { id = id }));

    private static ulong Create()
    {
        KnSnapshot snapshot;
        Check(kn_snapshot_create(&snapshot));
        return snapshot.id;
    }
}
