// Generated from bindings/c/src by `cargo xtask generate`.
#nullable enable

namespace Kineo;

unsafe partial class Snapshot
{
    /// <summary>The world's tick when the snapshot was taken. <c>ErrorKind.InvalidState</c> if it never was.</summary>
    public ulong Tick
    {
        get
        {
            ulong outputValue;
            Check(kn_snapshot_tick(Handle, &outputValue));
            return outputValue;
        }
    }

    /// <summary>The memory that a snapshot holds, without its controllers'.</summary>
    public MemoryUse GetMemory()
    {
        KnMemory outputValue;
        Check(kn_snapshot_memory(Handle, &outputValue));
        return new MemoryUse(outputValue);
    }
}
