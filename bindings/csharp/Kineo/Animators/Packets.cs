namespace Kineo;

public readonly unsafe partial struct Animator
{
    /// <summary>As <see cref="GetPacket()"/>, with no new array. It returns the part of the span that it wrote.</summary>
    public Span<byte> GetPacket(Span<byte> packet)
    {
        nuint size;
        fixed (byte* output = packet)
        {
            Check(kn_animator_packet(Handle, output, (nuint)packet.Length, &size));
        }
        return packet[..(int)size];
    }
}

public static unsafe partial class Library
{
    /// <summary>Writes a packet as its difference from an earlier one, and returns the part of the span that it wrote.</summary>
    public static Span<byte> GetPacketDifference(scoped ReadOnlySpan<byte> packet, scoped ReadOnlySpan<byte> earlier, Span<byte> difference)
    {
        nuint size;
        fixed (byte* given = packet, known = earlier, output = difference)
        {
            Check(kn_packet_difference(given, (nuint)packet.Length, known, (nuint)earlier.Length, output, (nuint)difference.Length, &size));
        }
        return difference[..(int)size];
    }

    /// <summary>Writes the packet that a difference stands for, and returns the part of the span that it wrote.</summary>
    public static Span<byte> GetPacketFromDifference(scoped ReadOnlySpan<byte> difference, scoped ReadOnlySpan<byte> earlier, Span<byte> packet)
    {
        nuint size;
        fixed (byte* given = difference, known = earlier, output = packet)
        {
            Check(kn_packet_from_difference(given, (nuint)difference.Length, known, (nuint)earlier.Length, output, (nuint)packet.Length, &size));
        }
        return packet[..(int)size];
    }
}
