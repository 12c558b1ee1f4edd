using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Kineo.Interop;

/// <summary>The ABI's conventions for statuses, lists and text.</summary>
internal static unsafe class Native
{
    /// <summary>A call that writes a list to the caller's buffer. Its subject is passed in, so that a static lambda allocates nothing.</summary>
    public delegate int ListCall<TSubject, T>(TSubject subject, T* items, nuint capacity, nuint* count) where T : unmanaged;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Check(int status)
    {
        if (status != KN_OK)
        {
            Throw(status);
        }
    }

    public static string LastError() => Marshal.PtrToStringUTF8((nint)kn_last_error())!;

    /// <summary>Reads a list into a buffer that is kept, and that grows when it must.</summary>
    public static Span<T> Refill<TSubject, T>(ref T[] buffer, TSubject subject, ListCall<TSubject, T> call) where T : unmanaged
    {
        while (true)
        {
            nuint count;
            fixed (T* items = buffer)
            {
                if (Fits(call(subject, items, (nuint)buffer.Length, &count), count, ref buffer))
                {
                    return buffer.AsSpan(0, (int)count);
                }
            }
        }
    }

    /// <summary>Whether a call has written its list. If the buffer was too small, this replaces it with one to try again with.</summary>
    public static bool Fits<T>(int status, nuint count, ref T[] buffer) where T : unmanaged
    {
        if (status == KN_ERROR_BUFFER_TOO_SMALL)
        {
            buffer = GC.AllocateUninitializedArray<T>(Math.Max(checked((int)count), buffer.Length * 2));
            return false;
        }
        Check(status);
        return true;
    }

    public static T[] Trim<T>(T[] buffer, nuint count) => (int)count == buffer.Length ? buffer : buffer[..(int)count];

    /// <summary>The text in a buffer, whose count includes a NUL.</summary>
    public static string Decode(ReadOnlySpan<byte> buffer, nuint count) => Encoding.UTF8.GetString(buffer[..((int)count - 1)]);

    public static T[] Each<T>(int count, Func<int, T> item) => [.. Enumerable.Range(0, count).Select(item)];

    /// <summary>UTF-8 with a final NUL, in <paramref name="room"/> if it fits. Null gives an empty span, which pins as null.</summary>
    public static Span<byte> Utf8(string? text, Span<byte> room = default, [CallerArgumentExpression(nameof(text))] string name = "")
    {
        if (text is null)
        {
            return default;
        }
        if (text.Contains('\0'))
        {
            throw new ArgumentException("The text has a NUL character.", name);
        }
        int length = Encoding.UTF8.GetByteCount(text);
        Span<byte> bytes = length < room.Length ? room[..(length + 1)] : new byte[length + 1];
        bytes[Encoding.UTF8.GetBytes(text, bytes)] = 0;
        return bytes;
    }

    /// <summary>The same bytes as another type, for vectors that both sides lay out alike.</summary>
    public static TTo As<TFrom, TTo>(TFrom value) where TFrom : struct where TTo : struct => Unsafe.BitCast<TFrom, TTo>(value);

    public static uint Unsigned(int value, [CallerArgumentExpression(nameof(value))] string name = "")
    {
        ArgumentOutOfRangeException.ThrowIfNegative(value, name);
        return (uint)value;
    }

    public static uint Flag(bool isSet, uint flag) => isSet ? flag : 0;

    public static Version ToVersion(uint number) => new((int)number / 1_000_000, (int)number / 1000 % 1000, (int)number % 1000);

    [DoesNotReturn]
    private static void Throw(int status) => throw new KineoException((ErrorKind)status, LastError());
}
