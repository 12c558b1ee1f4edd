using System.Collections.Concurrent;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Kineo;

/// <summary>
/// Hears when Kineo begins and ends each piece of work, on the thread that does it. It must not throw, nor call Kineo.
/// </summary>
public interface IProfiler
{
    /// <summary>A zone begins. What this returns is passed to <see cref="EndZone"/>.</summary>
    ulong BeginZone(string zone);

    /// <summary>The thread's innermost zone ends.</summary>
    void EndZone(ulong token);
}

public static unsafe partial class Library
{
    private static readonly ConcurrentDictionary<nint, string> Zones = new();

    // Never freed, since a zone that is open ends with the profiler that began it.
    private static readonly ConcurrentDictionary<IProfiler, nint> Profilers = new(ReferenceEqualityComparer.Instance);

    /// <summary>Sets the profiler of the whole process, or with null removes it.</summary>
    public static void SetProfiler(IProfiler? profiler)
    {
        KnProfilerOptions options;
        Check(kn_profiler_options_init(&options, (nuint)sizeof(KnProfilerOptions)));
        if (profiler is not null)
        {
            options.context = (void*)Profilers.GetOrAdd(profiler, static it => GCHandle.ToIntPtr(GCHandle.Alloc(it)));
            options.begin = &BeginZone;
            options.end = &EndZone;
        }
        Check(kn_set_profiler(&options));
    }

    /// <summary>
    /// Has the library's memory come from an engine's native allocator, whose functions are as <c>KnAllocate</c> and <c>KnFree</c>
    /// in kineo.h and must work until the process ends. Call it once, before anything else.
    /// </summary>
    public static void SetAllocator(nint allocate, nint deallocate, nint context = 0)
    {
        KnAllocatorOptions options;
        Check(kn_allocator_options_init(&options, (nuint)sizeof(KnAllocatorOptions)));
        options.allocate = (delegate* unmanaged[Cdecl]<void*, nuint, nuint, void*>)allocate;
        options.deallocate = (delegate* unmanaged[Cdecl]<void*, void*, nuint, nuint, void>)deallocate;
        options.context = (void*)context;
        Check(kn_set_allocator(&options));
    }

    private static IProfiler ProfilerOf(void* context) => (IProfiler)GCHandle.FromIntPtr((nint)context).Target!;

    [UnmanagedCallersOnly(CallConvs = [typeof(CallConvCdecl)])]
    private static ulong BeginZone(void* context, byte* zone) =>
        ProfilerOf(context).BeginZone(Zones.GetOrAdd((nint)zone, static text => Marshal.PtrToStringUTF8(text)!));

    [UnmanagedCallersOnly(CallConvs = [typeof(CallConvCdecl)])]
    private static void EndZone(void* context, ulong token) => ProfilerOf(context).EndZone(token);
}
