using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Kineo.Tests;

/// <summary>Assertions. Each names the expression that it was given.</summary>
internal static class Check
{
    public static void That(bool condition, [CallerArgumentExpression(nameof(condition))] string what = "")
    {
        if (!condition)
        {
            throw new InvalidOperationException(what);
        }
    }

    public static void Equal<T>(T actual, T expected, [CallerArgumentExpression(nameof(actual))] string what = "") =>
        That(EqualityComparer<T>.Default.Equals(actual, expected), $"{what} is {actual}, not {expected}");

    public static void Sequence<T>(IEnumerable<T> actual, T[] expected, [CallerArgumentExpression(nameof(actual))] string what = "") =>
        That(actual.SequenceEqual(expected), $"{what} is [{string.Join(", ", actual)}], not [{string.Join(", ", expected)}]");

    public static void Near(double actual, double expected, double within = 1e-5, [CallerArgumentExpression(nameof(actual))] string what = "") =>
        That(Math.Abs(actual - expected) <= within, $"{what} is {actual}, not {expected}");

    /// <summary>Compares two vectors, quaternions or matrices, number by number.</summary>
    public static void Close<T>(T actual, T expected, double within = 1e-5, [CallerArgumentExpression(nameof(actual))] string what = "")
        where T : unmanaged
    {
        var (left, right) = (Numbers(actual), Numbers(expected));
        That(left.Zip(right).All(pair => Math.Abs(pair.First - pair.Second) <= within), $"{what} is {actual}, not {expected}");
    }

    public static void Contains(string text, string part) => That(text.Contains(part), $"\"{text}\" lacks \"{part}\"");

    public static T Throws<T>(Action action, string message = "", [CallerArgumentExpression(nameof(action))] string what = "")
        where T : Exception
    {
        try
        {
            action();
        }
        catch (T exception)
        {
            Contains(exception.Message, message);
            return exception;
        }
        throw new InvalidOperationException($"{what} threw no {typeof(T).Name}");
    }

    /// <summary>Runs a frame until its buffers have grown, then checks that more of them allocate nothing.</summary>
    public static void AllocatesNothing(Action frame)
    {
        const int Frames = 200;
        for (int count = 0; count < Frames; count++)
        {
            frame();
        }
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int count = 0; count < Frames; count++)
        {
            frame();
        }
        Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0, "the number of bytes allocated");
    }

    public static Matrix4x4 Matrix(float[] numbers) => MemoryMarshal.Cast<float, Matrix4x4>(numbers)[0];

    private static float[] Numbers<T>(T value) where T : unmanaged => MemoryMarshal.Cast<T, float>(new Span<T>(ref value)).ToArray();
}
