using System.Reflection;

namespace Kineo.Tests;

/// <summary>Finds the calls that take a type of <c>System.Numerics</c>, and that an engine's package has no overload for.</summary>
internal static class EngineTypes
{
    /// <summary>The names of such methods, of those whose parameter the engine cannot convert by itself.</summary>
    public static IEnumerable<string> LackingOverloads(Assembly package, Func<Type, bool> convertsItself)
    {
        var overloads = package.GetExportedTypes().SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
            .Select(method => $"{method.GetParameters().FirstOrDefault()?.ParameterType.Name}.{method.Name}");
        bool Needs(Type type) => type.IsGenericType
            ? type.GetGenericArguments().Any(it => Nullable.GetUnderlyingType(type) is null ? it.Namespace == "System.Numerics" : Needs(it))
            : type.Namespace == "System.Numerics" && !convertsItself(type);
        return typeof(World).Assembly.GetExportedTypes().Where(type => type.Namespace == "Kineo")
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Instance))
            .Where(method => !method.IsSpecialName && method.GetParameters().Any(parameter => !parameter.IsOut && Needs(parameter.ParameterType)))
            .Select(method => $"{method.DeclaringType!.Name}.{method.Name}").Except(overloads);
    }
}
