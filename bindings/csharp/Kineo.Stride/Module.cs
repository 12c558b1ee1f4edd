using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using Stride.Core.Reflection;

namespace Kineo.Stride;

internal static class Module
{
    /// <summary>Game Studio offers only the scripts of assemblies that have registered themselves.</summary>
    [ModuleInitializer]
    [SuppressMessage("Usage", "CA2255", Justification = "This is how Stride's own libraries register.")]
    internal static void Register() => AssemblyRegistry.Register(typeof(Module).Assembly, AssemblyCommonCategories.Assets);
}
