namespace Kineo;

public sealed unsafe partial class Controller
{
    /// <summary>
    /// Loads every controller of a baked file from one reading of it, in the order of baking. Any other file gives its one. Dispose
    /// each.
    /// </summary>
    public static Controller[] LoadAll(string path, LoadOptions? options = null)
    {
        using var files = new HostFiles(options);
        var handles = new KnController[1024];
        while (true)
        {
            nuint count;
            fixed (KnController* items = handles)
            {
                int status = kn_controller_load_all(files.Text(path), files.Options, items, (nuint)handles.Length, &count);
                if (status != KN_ERROR_BUFFER_TOO_SMALL)
                {
                    files.Check(status);
                    return Each((int)count, index => new Controller(handles[index], options));
                }
            }
            handles = new KnController[count];
        }
    }

    /// <summary>Makes the baked file of some controllers, as <c>kineo bake</c> does. Each needs a name of its own.</summary>
    public static byte[] Bake(IEnumerable<Controller> controllers, BakeOptions options = default)
    {
        byte[] bytes = [];
        return Refill(ref bytes, (Handles: HandlesOf(controllers), options.Raw), static (subject, items, capacity, count) =>
        {
            fixed (KnController* handles = subject.Handles)
            {
                return kn_controller_bake(handles, (nuint)subject.Handles.Length, &subject.Raw, items, capacity, count);
            }
        }).ToArray();
    }

    /// <summary>
    /// Packs the sprites of some controllers onto one atlas, so that a scene of them all needs one texture. Each world takes up the new
    /// sheet at its next update. After a reload, art whose pixels have changed has a sheet of its own until this is called again.
    /// </summary>
    /// <param name="controllers">Those whose sprites are drawn together.</param>
    /// <param name="pageSize">The width and height past which the atlas takes another page.</param>
    public static void ShareAtlas(IEnumerable<Controller> controllers, int pageSize = 4096)
    {
        KnController[] all = HandlesOf(controllers);
        fixed (KnController* handles = all)
        {
            Check(kn_controller_share_atlas(handles, (nuint)all.Length, Unsigned(pageSize)));
        }
    }

    private static KnController[] HandlesOf(IEnumerable<Controller> controllers) => [.. controllers.Select(it => it.Handle)];
}
