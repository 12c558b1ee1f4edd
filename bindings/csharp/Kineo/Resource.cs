namespace Kineo;

/// <summary>
/// Owns a native object until it is disposed. Using it after that throws <see cref="ObjectDisposedException"/>. There is no
/// finalizer, so dispose it.
/// </summary>
public abstract class Resource : IDisposable
{
    private ulong id;

    private protected Resource(ulong id) => this.id = id;

    /// <summary>Whether it has been disposed.</summary>
    public bool IsDisposed => id == 0;

    private protected ulong LiveId
    {
        get
        {
            ulong live = id;
            ObjectDisposedException.ThrowIf(live == 0, this);
            return live;
        }
    }

    /// <summary>Gives up the native object. Animators that use it keep it alive. A second call does nothing.</summary>
    public void Dispose()
    {
        ulong live = Interlocked.Exchange(ref id, 0);
        if (live != 0)
        {
            Release(live);
        }
        GC.SuppressFinalize(this);
    }

    private protected abstract void Release(ulong id);
}
