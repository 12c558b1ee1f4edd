using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;

namespace Kineo.Tests;

/// <summary>Looks for what the trimmer's and the AOT compiler's analyzers would refuse, since those need a NuGet feed.</summary>
internal static class Trimming
{
    /// <summary>The methods of other assemblies that it calls, and that need reflection or code that is made at run time.</summary>
    public static IEnumerable<string> UnsafeCalls(Assembly assembly)
    {
        using var file = new PEReader(File.OpenRead(assembly.Location));
        var metadata = file.GetMetadataReader();
        // A generic caller's own type arguments are not known, and any type that fits will do for them.
        Type[][] guesses = [[.. Enumerable.Repeat(typeof(int), 4)], [.. Enumerable.Repeat(typeof(object), 4)]];
        MethodBase[] called = [.. metadata.MemberReferences.Select(member => Resolve(MetadataTokens.GetToken(member))).OfType<MethodBase>()];
        Check.That(called.Length > 50);
        return called.Where(IsUnsafe).Select(method => $"{method.DeclaringType!.Name}.{method.Name}").Distinct();

        MemberInfo? Resolve(int token)
        {
            foreach (var types in guesses)
            {
                try
                {
                    return assembly.ManifestModule.ResolveMember(token, types, types);
                }
                catch (Exception failure) when (failure is TypeLoadException or ArgumentException)
                {
                }
            }
            return null;
        }
    }

    private static bool IsUnsafe(MethodBase method) =>
        method.IsDefined(typeof(RequiresUnreferencedCodeAttribute)) || method.IsDefined(typeof(RequiresDynamicCodeAttribute))
        || method.IsDefined(typeof(RequiresAssemblyFilesAttribute)) || method.IsDefined(typeof(DynamicallyAccessedMembersAttribute))
        || method.GetParameters().Any(parameter => parameter.IsDefined(typeof(DynamicallyAccessedMembersAttribute)));
}
