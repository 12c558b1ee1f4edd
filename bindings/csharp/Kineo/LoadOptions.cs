namespace Kineo;

/// <summary>Where a load gets its files. Each is looked for in <see cref="Files"/>, then given to <see cref="Open"/> or read from the disk.</summary>
public sealed record LoadOptions
{
    /// <summary>Files that are already in memory, by path.</summary>
    public IReadOnlyDictionary<string, byte[]>? Files { get; init; }

    /// <summary>
    /// The host's file system, in place of the disk: opens a path that has forward slashes. Kineo disposes the stream.
    /// Null, or an exception, means that the file cannot be read.
    /// </summary>
    public Func<string, Stream?>? Open { get; init; }

    /// <summary>
    /// What <see cref="Open"/> needs beside it to supply a folder of PNG images. It takes the folder's path, and gives the path from
    /// there of each file in it and in its subfolders, or null if there is no such folder.
    /// </summary>
    public Func<string, IEnumerable<string>?>? List { get; init; }

    /// <summary>Whether the disk may be opened when there is no <see cref="Open"/>.</summary>
    public bool UseDisk { get; init; } = true;

    /// <summary>Unless null, no file outside this folder is opened, and art may refer to any within it. For modders' files.</summary>
    public string? Folder { get; init; }

    /// <summary>Unless null, the name of the controller to load from a baked file that may hold several.</summary>
    public string? Controller { get; init; }

    /// <summary>The options, with the rest of a stream standing as the file at <paramref name="path"/>.</summary>
    internal static LoadOptions With(LoadOptions? options, string path, Stream stream)
    {
        ArgumentNullException.ThrowIfNull(stream);
        options ??= new LoadOptions();
        var files = options.Files?.ToDictionary() ?? [];
        files[path] = ReadAll(stream);
        return options with { Files = files };
    }

    internal static byte[] ReadAll(Stream stream)
    {
        using var copy = new MemoryStream();
        stream.CopyTo(copy);
        return copy.ToArray();
    }
}
