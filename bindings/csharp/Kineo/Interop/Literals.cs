using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Kineo.Interop;

/// <summary>
/// The hashes of the string literals that have been used as names. The runtime keeps a literal where it never moves or dies, so its
/// address stands for it.
/// </summary>
internal static unsafe class Literals
{
    private const int Capacity = 1 << 13;

    /// <summary>Literals lie side by side, and each takes more than 16 bytes, so few share a first slot.</summary>
    private const int Shift = 4;

    private static readonly Slot* Slots = (Slot*)NativeMemory.AllocZeroed(Capacity, (nuint)sizeof(Slot));
    private static readonly object Gate = new();
    private static int count;

    /// <summary>Looks in the one slot where a literal nearly always is.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool TryGetQuickly(string text, out ulong hash)
    {
        nuint address = Unsafe.As<string, nuint>(ref text);
        var slot = Slots + ((address >> Shift) & (Capacity - 1));
        bool isThere = Volatile.Read(ref slot->Address) == address;
        hash = slot->Hash;
        return isThere;
    }

    public static bool TryGet(string text, out ulong hash)
    {
        nuint address = Unsafe.As<string, nuint>(ref text);
        var slot = Find(address);
        bool isThere = Volatile.Read(ref slot->Address) == address;
        hash = slot->Hash;
        return isThere;
    }

    /// <summary>Notes a text's hash, if it is a literal and there is room.</summary>
    public static void Keep(string text, ulong hash)
    {
        // This is the generation of what is outside the collected heap.
        if (GC.GetGeneration(text) != int.MaxValue)
        {
            return;
        }
        nuint address = Unsafe.As<string, nuint>(ref text);
        lock (Gate)
        {
            var slot = Find(address);
            if (slot->Address == 0 && count < Capacity / 2)
            {
                count++;
                slot->Hash = hash;
                Volatile.Write(ref slot->Address, address);
            }
        }
    }

    /// <summary>The slot that has an address, or else the empty one where it would go.</summary>
    private static Slot* Find(nuint address)
    {
        // An odd stride reaches every slot, and steps out of a run of neighbours.
        const int Stride = 1031;
        for (nuint index = address >> Shift; ; index += Stride)
        {
            var slot = Slots + (index & (Capacity - 1));
            nuint held = Volatile.Read(ref slot->Address);
            if (held == address || held == 0)
            {
                return slot;
            }
        }
    }

    private struct Slot
    {
        public nuint Address;
        public ulong Hash;
    }
}
