namespace Kineo.Tests;

/// <summary>Where the tests find files. They run in the root of the repository.</summary>
internal static class Places
{
    public static string Repository(string path) => Path.GetFullPath(path);

    /// <summary>A path in the shared test data. Without that data the test is skipped, or under CI fails.</summary>
    public static string Shared(string path)
    {
        string folder = Repository(Environment.GetEnvironmentVariable("KINEO_SHARED") ?? "../shared");
        if (Directory.Exists(folder))
        {
            return Path.Combine(folder, path);
        }
        Check.That(Environment.GetEnvironmentVariable("CI") != "true", $"no shared data in {folder}");
        throw new SkippedException("no shared data; set KINEO_SHARED");
    }

    /// <summary>A path in a folder of this run's own, with the folders above it made.</summary>
    public static string Scratch(string path)
    {
        string folder = Environment.GetEnvironmentVariable("KINEO_SCRATCH") ?? Path.Combine(AppContext.BaseDirectory, "scratch");
        path = Path.Combine(folder, path);
        Directory.CreateDirectory(Path.GetDirectoryName(path)!);
        return path;
    }
}
