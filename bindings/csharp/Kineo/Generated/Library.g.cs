// Generated from bindings/c/src by `cargo xtask generate`.
#nullable enable

namespace Kineo;

unsafe partial class Library
{
    /// <summary>Lists a table's entries in the order of their keys' text. Any other value has none.</summary>
    internal static Field[] GetValueFields(Value table)
    {
        var tableRaw = As<Value, KnValue>(table);
        Field[] outputArray = [];
        nuint outputCount;
        while (true)
        {
            fixed (Field* outputPointer = outputArray)
            {
                if (Fits(kn_value_fields(&tableRaw, (KnField*)outputPointer, (nuint)outputArray.Length, &outputCount), outputCount, ref outputArray))
                {
                    return Trim(outputArray, outputCount);
                }
            }
        }
    }

    /// <summary>A packet as its difference from an earlier one that the receiver is known to have.</summary>
    public static byte[] GetPacketDifference(ReadOnlySpan<byte> packet, ReadOnlySpan<byte> earlier)
    {
        byte[] outputArray = [];
        nuint outputCount;
        while (true)
        {
            fixed (byte* packetPointer = packet)
            fixed (byte* earlierPointer = earlier)
            fixed (byte* outputPointer = outputArray)
            {
                if (Fits(kn_packet_difference(packetPointer, (nuint)packet.Length, earlierPointer, (nuint)earlier.Length, outputPointer, (nuint)outputArray.Length, &outputCount), outputCount, ref outputArray))
                {
                    return Trim(outputArray, outputCount);
                }
            }
        }
    }

    /// <summary>
    /// The reverse of <c>Library.GetPacketDifference</c>. <c>ErrorKind.InvalidData</c> if the difference is damaged, or
    /// <c>earlier</c> is not the packet that was meant.
    /// </summary>
    public static byte[] GetPacketFromDifference(ReadOnlySpan<byte> difference, ReadOnlySpan<byte> earlier)
    {
        byte[] outputArray = [];
        nuint outputCount;
        while (true)
        {
            fixed (byte* differencePointer = difference)
            fixed (byte* earlierPointer = earlier)
            fixed (byte* outputPointer = outputArray)
            {
                if (Fits(kn_packet_from_difference(differencePointer, (nuint)difference.Length, earlierPointer, (nuint)earlier.Length, outputPointer, (nuint)outputArray.Length, &outputCount), outputCount, ref outputArray))
                {
                    return Trim(outputArray, outputCount);
                }
            }
        }
    }

    /// <summary>
    /// Offers every world of this process to the editor, which lists the game under <c>name</c>. It listens on loopback, and answers
    /// only those who have read its key from a file that is this user's alone. Each update then sends and takes what it can without
    /// waiting. <c>ErrorKind.Io</c> if it cannot listen or write that file, and <c>ErrorKind.Unsupported</c> in the runtime alone.
    /// </summary>
    public static void OfferToEditor(string name)
    {
        fixed (byte* namePointer = Utf8(name))
        {
            Check(kn_offer_to_editor(namePointer));
        }
    }

    /// <summary>Takes the offer back, if there is one, and lets go of any editor.</summary>
    public static void WithdrawFromEditor()
    {
        Check(kn_withdraw_from_editor());
    }
}
