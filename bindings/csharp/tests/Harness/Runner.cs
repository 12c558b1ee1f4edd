using System.Reflection;

namespace Kineo.Tests;

/// <summary>Marks a static method as a test.</summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class TestAttribute : Attribute;

/// <summary>Ends a test that lacks what it needs.</summary>
internal sealed class SkippedException(string reason) : Exception(reason);

/// <summary>A console test runner, since the test frameworks need a NuGet feed.</summary>
internal static class Runner
{
    /// <summary>Runs the tests whose names contain any of the filters, and returns the exit status.</summary>
    public static int Run(string[] filters)
    {
        var tests = typeof(Runner).Assembly.GetTypes()
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
            .Where(method => method.IsDefined(typeof(TestAttribute)))
            .Select(method => (Name: $"{method.DeclaringType!.Name}.{method.Name}", Run: method.CreateDelegate<Action>()))
            .Where(test => filters.Length == 0 || filters.Any(test.Name.Contains))
            .OrderBy(test => test.Name, StringComparer.Ordinal);
        int passed = 0, skipped = 0, failed = 0;
        foreach (var (name, run) in tests)
        {
            try
            {
                run();
                passed++;
            }
            catch (SkippedException reason)
            {
                Console.WriteLine($"skipped {name}: {reason.Message}");
                skipped++;
            }
            catch (Exception failure)
            {
                Console.WriteLine($"FAILED {name}: {failure}");
                failed++;
            }
        }
        Console.WriteLine($"{typeof(Runner).Assembly.GetName().Name}: {passed} passed, {skipped} skipped, {failed} failed");
        return failed == 0 && (passed > 0 || filters.Length > 0) ? 0 : 1;
    }
}
