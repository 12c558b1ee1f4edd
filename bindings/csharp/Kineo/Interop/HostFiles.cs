using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Kineo.Interop;

/// <summary>A <see cref="LoadOptions"/> in its native form, for the length of one load.</summary>
internal sealed unsafe class HostFiles : IDisposable
{
    private readonly Pins pins = new();
    private readonly Func<string, Stream?>? open;
    private readonly Func<string, IEnumerable<string>?>? list;
    private GCHandle self;
    private Exception? failure;

    public HostFiles(LoadOptions? options)
    {
        options ??= new LoadOptions();
        Options = pins.Array(new KnLoadOptions[1]);
        try
        {
            Native.Check(kn_load_options_init(Options, (nuint)sizeof(KnLoadOptions)));
            KnFile[] files = [.. options.Files?.Select(Pin) ?? []];
            Options->files = pins.Array(files);
            Options->file_count = (nuint)files.Length;
            Options->folder = pins.Text(options.Folder);
            Options->controller = pins.Text(options.Controller);
        }
        catch
        {
            Dispose();
            throw;
        }
        Options->flags = Flag(!options.UseDisk, KN_LOAD_NO_DISK);
        open = options.Open;
        list = options.List;
        if (open is not null)
        {
            self = GCHandle.Alloc(this);
            Options->context = (void*)GCHandle.ToIntPtr(self);
            Options->read = &Read;
            Options->list = list is null ? null : Options->read;
        }
    }

    public KnLoadOptions* Options { get; }

    public byte* Text(string? text) => pins.Text(text);

    /// <summary>Throws for a failed load, with what the host's file system threw as the cause.</summary>
    public void Check(int status)
    {
        if (status != KN_OK)
        {
            throw new KineoException((ErrorKind)status, LastError(), failure);
        }
    }

    public void Dispose()
    {
        pins.Dispose();
        if (self.IsAllocated)
        {
            self.Free();
        }
    }

    private KnFile Pin(KeyValuePair<string, byte[]> file) =>
        new() { path = pins.Text(file.Key), data = pins.Array(file.Value), size = (nuint)file.Value.Length };

    private byte[]? Fetch(string path)
    {
        if (path.EndsWith('/'))
        {
            return list!(path) is { } names ? Encoding.UTF8.GetBytes(string.Join('\n', names)) : null;
        }
        using var stream = open!(path);
        return stream is null ? null : LoadOptions.ReadAll(stream);
    }

    [UnmanagedCallersOnly(CallConvs = [typeof(CallConvCdecl)])]
    private static bool Read(void* context, byte* path, byte** data, nuint* size)
    {
        var files = (HostFiles)GCHandle.FromIntPtr((nint)context).Target!;
        try
        {
            if (files.Fetch(Marshal.PtrToStringUTF8((nint)path)!) is not { } bytes)
            {
                return false;
            }
            *data = files.pins.Array(bytes);
            *size = (nuint)bytes.Length;
            return true;
        }
        catch (Exception failure)
        {
            // An exception that reached the native frames would end the process.
            files.failure = failure;
            return false;
        }
    }
}
