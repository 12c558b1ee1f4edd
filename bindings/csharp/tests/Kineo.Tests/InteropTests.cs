using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Kineo.Tests;

/// <summary>The package wraps every function of the ABI, lays out every record as C does, and keeps its released API.</summary>
internal static class InteropTests
{
    private const BindingFlags Members = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    private static readonly Assembly Kineo = typeof(World).Assembly;

    [Test]
    public static void ThePublicApiMatchesItsBaseline()
    {
        PublicApi.MatchesBaseline(Kineo);
    }

    [Test]
    public static void EveryFunctionOfTheHeaderIsWrapped()
    {
        var files = Directory.GetFiles(Places.Repository("bindings/csharp/Kineo"), "*.cs", SearchOption.AllDirectories);
        var called = Functions(string.Concat(files.Where(file => !file.EndsWith("NativeMethods.g.cs", StringComparison.Ordinal)).Select(File.ReadAllText)));
        var exported = Functions(File.ReadAllText(Places.Repository("include/kineo.h")));
        Check.That(exported.Count > 100);
        Check.Sequence(exported.Except(called).Where(name => !called.Contains($"{name}_with")), []);
    }

    [Test]
    public static void EveryDeclarationBindsToTheLibrary()
    {
        var functions = Interop("NativeMethods").GetMethods(BindingFlags.Static | BindingFlags.NonPublic).Where(method => method.Name.StartsWith("kn_", StringComparison.Ordinal));
        Check.That(functions.Count() > 100);
        functions.ToList().ForEach(Marshal.Prelink);
        Check.Equal(Library.Version.ToString(), Kineo.GetName().Version!.ToString(3));
    }

    [Test]
    public static void EveryRecordHasTheSizeAndOffsetsThatCGivesIt()
    {
        string path = Environment.GetEnvironmentVariable("KINEO_LAYOUT") ?? throw new SkippedException("`cargo xtask test csharp` measures the C side");
        var measured = new HashSet<Type>();
        foreach (var match in Regex.Matches(File.ReadAllText(path), @"(?:sizeof|offsetof)\((\w+)(?:, (\w+))?\) = (\d+)").Cast<Match>())
        {
            var (record, field) = (Interop(match.Groups[1].Value), match.Groups[2].Value);
            Check.Equal($"{(field == "" ? SizeOf(record) : Marshal.OffsetOf(record, field))}", match.Groups[3].Value, match.Value);
            measured.Add(record);
        }
        Check.Sequence(Kineo.GetTypes().Where(type => type.Name.StartsWith("Kn", StringComparison.Ordinal)).Except(measured), []);
    }

    [Test]
    public static void TypesThatArePassedAsRecordsHaveTheirLayout()
    {
        (Type, string)[] mirrors =
        [
            (typeof(Vertex), "KnVertex"), (typeof(Key), "KnKey"),
            (typeof(Transform), "KnTransform"), (typeof(ParameterChange), "KnParameterChange"), (typeof(Sheet), "KnSheet"),
        ];
        foreach (var (mirror, name) in mirrors)
        {
            Check.Equal(SizeOf(mirror), SizeOf(Interop(name)), name);
            Check.Sequence(Offsets(mirror), [.. Offsets(Interop(name))], name);
        }
        Check.Equal(SizeOf(typeof(Matrix3x4)), SizeOf(Interop("KnMat3x4")));
        foreach (var wrapper in Kineo.GetExportedTypes().Where(type => type.IsValueType && Fields(type).Any(field => field.FieldType.Namespace == "Kineo.Interop")))
        {
            Check.Equal(SizeOf(wrapper), SizeOf(Fields(wrapper).Single().FieldType), wrapper.Name);
        }
    }

    [Test]
    public static void AnAnimatorFitsInAnUnmanagedComponent()
    {
        Check.That(!RuntimeHelpers.IsReferenceOrContainsReferences<Animator>());
        Check.Equal(Unsafe.SizeOf<Animator>(), 16);
    }

    [Test]
    public static void NothingNeedsReflectionOrCodeMadeAtRunTime()
    {
        Check.Sequence(Trimming.UnsafeCalls(Kineo), []);
        Check.That(Trimming.UnsafeCalls(typeof(InteropTests).Assembly).Contains("JsonSerializer.SerializeToUtf8Bytes"));
        Check.That(Kineo.GetCustomAttributes<AssemblyMetadataAttribute>().Any(it => it is { Key: "IsTrimmable", Value: "True" }));
    }

    [Test]
    public static void NothingHasAFinalizer()
    {
        Check.Sequence(Kineo.GetTypes().Where(type => type.GetMethod("Finalize", Members | BindingFlags.DeclaredOnly) is not null), []);
    }

    private static Type Interop(string name) => Kineo.GetType($"Kineo.Interop.{name}", throwOnError: true)!;

    private static HashSet<string> Functions(string code) => [.. Regex.Matches(code, @"\b(kn_\w+)\(").Select(match => match.Groups[1].Value)];

    private static FieldInfo[] Fields(Type type) => type.GetFields(Members);

    private static IEnumerable<nint> Offsets(Type type) => Fields(type).Select(field => Marshal.OffsetOf(type, field.Name));

    private static int SizeOf(Type type) => (int)typeof(Unsafe).GetMethod(nameof(Unsafe.SizeOf))!.MakeGenericMethod(type).Invoke(null, null)!;
}
