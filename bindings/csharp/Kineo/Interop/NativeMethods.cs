using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

[assembly: DisableRuntimeMarshalling]

namespace Kineo.Interop;

/// <summary>Finds the native library, and refuses one that is older than these declarations.</summary>
internal static unsafe partial class NativeMethods
{
    // The resolver runs inside the first call, so its exception is not wrapped as one from here would be.
    static NativeMethods() => NativeLibrary.SetDllImportResolver(typeof(NativeMethods).Assembly, Resolve);

    private static nint Resolve(string name, Assembly assembly, DllImportSearchPath? searchPath)
    {
        nint library;
        try
        {
            library = NativeLibrary.Load(name, assembly, searchPath);
        }
        catch (Exception cause) when (cause is DllNotFoundException or BadImageFormatException)
        {
            throw new DllNotFoundException(
                $"Kineo's native library for {RuntimeInformation.RuntimeIdentifier} is missing or cannot be loaded. " +
                $"Put libkineo.so, libkineo.dylib or kineo.dll in {AppContext.BaseDirectory}", cause);
        }
        uint version = NativeLibrary.TryGetExport(library, nameof(kn_version), out nint function)
            ? ((delegate* unmanaged[Cdecl]<uint>)function)()
            : 0;
        return version >= KN_VERSION ? library : throw new DllNotFoundException(
            $"Kineo's native library is too old: it is {Native.ToVersion(version)}, " +
            $"and this package needs {Native.ToVersion(KN_VERSION)} or later.");
    }
}
