namespace Kineo;

/// <summary>The native library.</summary>
public static partial class Library
{
    /// <summary>Its version. Read this at start-up to learn early that the library is unusable.</summary>
    /// <exception cref="DllNotFoundException">It is missing, or older than this package.</exception>
    public static Version Version => ToVersion(kn_version());
}
