using System.Buffers;

namespace Kineo.Interop;

/// <summary>Keeps the arrays and strings that a native record points to in place, until it is disposed.</summary>
internal sealed unsafe class Pins : IDisposable
{
    private readonly List<MemoryHandle> handles = [];

    public T* Array<T>(T[] items) where T : unmanaged
    {
        var handle = items.AsMemory().Pin();
        handles.Add(handle);
        return (T*)handle.Pointer;
    }

    public byte* Text(string? text) => text is null ? null : Array(Utf8(text).ToArray());

    public void Dispose()
    {
        handles.ForEach(handle => handle.Dispose());
        handles.Clear();
    }
}
