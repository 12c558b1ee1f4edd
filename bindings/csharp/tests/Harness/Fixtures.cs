using System.Numerics;
using System.Runtime.InteropServices;
using System.Text;
using System.Text.Json;

namespace Kineo.Tests;

/// <summary>A world with one animator.</summary>
internal sealed class Stage : IDisposable
{
    public Stage(Controller controller, bool interpolation = false)
    {
        (World, Controller) = (new World(interpolation), controller);
        Animator = World.CreateAnimator(controller, userData: 7);
    }

    /// <summary>Loads one of the sample assets.</summary>
    public Stage(string sample, bool interpolation = false) : this(Controller.Load(Fixtures.Sample(sample)), interpolation)
    {
    }

    public World World { get; }

    public Controller Controller { get; }

    public Animator Animator { get; }

    /// <summary>Updates, and returns the events as text.</summary>
    public string[] Step(double seconds)
    {
        World.Update(seconds);
        return [.. World.Events.ToArray().Select(happened => happened.ToString())];
    }

    public void Dispose()
    {
        World.Dispose();
        Controller.Dispose();
    }
}

/// <summary>Files that the tests build.</summary>
internal static class Fixtures
{
    /// <summary>The length of a bone of <see cref="Snake(int)"/>.</summary>
    public const float Bone = 0.1f;

    /// <summary>The sample mannequin, with a left arm that swings.</summary>
    public const string Swinger = """
        source = "mannequin.glb"
        states.idle = {}
        springs.arm.joints = ["left_upper_arm", "left_forearm", "left_hand"]
        """;

    public static string Sample(string name) => Places.Repository($"samples/assets/{name}");

    /// <summary>Loads a TOML document as if it stood among the sample assets.</summary>
    public static Controller Document(string toml) =>
        Controller.Load(new MemoryStream(Encoding.UTF8.GetBytes($"format = 1\n{toml}")), Sample("test.toml"));

    public static Controller Bare(string name, byte[] file) => Controller.Load(new MemoryStream(file), name);

    public static byte[] Json(object value) => JsonSerializer.SerializeToUtf8Bytes(value);

    /// <summary>A PNG of RGBA pixels.</summary>
    public static byte[] Png(int width, int height, byte[] rgba)
    {
        var rows = new MemoryStream();
        using (var zip = new System.IO.Compression.ZLibStream(rows, System.IO.Compression.CompressionLevel.Fastest))
        {
            zip.Write([.. rgba.Chunk(width * 4).SelectMany(row => row.Prepend((byte)0))]);
        }
        return [137,
            .. "PNG\r\n\x1a\n"u8,
            .. Chunk([.. "IHDR"u8, .. Big(width), .. Big(height), 8, 6, 0, 0, 0]),
            .. Chunk([.. "IDAT"u8, .. rows.ToArray()]),
            .. Chunk([.. "IEND"u8])];

        static byte[] Big(long value) => [(byte)(value >> 24), (byte)(value >> 16), (byte)(value >> 8), (byte)value];

        static byte[] Chunk(byte[] body) => [.. Big(body.Length - 4),
            .. body,
            .. Big(~body.Aggregate(uint.MaxValue, (crc, next) =>
            Enumerable.Range(0, 8).Aggregate(crc ^ next, (bits, _) => (bits >> 1) ^ ((bits & 1) * 0xedb88320))))];
    }

    /// <summary>
    /// A sheet whose frames both show a 3 by 2 picture, trimmed from (1, 2) of a 6 by 5 canvas with its pivot at (3, 5).
    /// The clip `turned` has it rotated on the page, and `plain` does not. Pixel i, row by row, has a red of 40 * (i + 1).
    /// </summary>
    public static Controller TrimmedSheet(byte green = 0)
    {
        int[] page = [1, 2, 3, 4, 1, 4, 5, 6, 5, 2, 0, 0, 0, 6, 3];
        var files = new Dictionary<string, byte[]>
        {
            ["page.png"] = Png(5, 3, [.. page.SelectMany(pixel => new byte[] { (byte)(pixel * 40), green, 0, 255 })]),
            ["sheet.json"] = Json(new
            {
                frames = new { a = Frame(0, false), b = Frame(3, true) },
                animations = new { plain = new[] { "a" }, turned = new[] { "b" } },
                meta = new { image = "page.png", size = new { w = 5, h = 3 } },
            }),
        };
        return Controller.Load("sheet.json", new LoadOptions { Files = files });

        static object Frame(int x, bool rotated) => new
        {
            frame = new { x, y = 0, w = 3, h = 2 },
            rotated,
            trimmed = true,
            spriteSourceSize = new { x = 1, y = 2, w = 3, h = 2 },
            sourceSize = new { w = 6, h = 5 },
            pivot = new { x = 0.5, y = 1 },
        };
    }

    /// <summary>The red that <see cref="TrimmedSheet"/> shows at a pixel, counted from the pivot, or 0.</summary>
    public static int TrimmedRed(int x, int y, Flips flips)
    {
        (x, y) = (((flips & Flips.X) != 0 ? -1 - x : x) + 2, ((flips & Flips.Y) != 0 ? -1 - y : y) + 3);
        return x is >= 0 and < 3 && y is >= 0 and < 2 ? 40 * (y * 3 + x + 1) : 0;
    }

    /// <summary>
    /// A glTF ribbon that stands along y, 0.2 wide, with a pair of vertices on each joint of a chain. It has a red image and a
    /// morph target that moves it by 1 in z. The clip `bend` moves the last five joints by 1 in x, in a second.
    /// </summary>
    public static byte[] Snake(params string[] joints)
    {
        var (bytes, views, accessors) = (new List<byte>(), new List<object>(), new List<object>());
        int[] corners = [.. Enumerable.Range(0, joints.Length * 2)];
        var attributes = new
        {
            POSITION = Add("VEC3", corners.Select(corner => new Vector3(corner % 2 * 0.2f - 0.1f, corner / 2 * Bone, 0))),
            NORMAL = Add("VEC3", corners.Select(_ => Vector3.UnitZ)),
            TEXCOORD_0 = Add("VEC2", corners.Select(_ => new Vector2(0.5f))),
            JOINTS_0 = Add("VEC4", corners.Select(corner => new VertexJoints((ushort)(corner / 2), 0, 0, 0)), 5123),
            WEIGHTS_0 = Add("VEC4", corners.Select(_ => Vector4.UnitX)),
        };
        int indices = Add("SCALAR", Enumerable.Range(0, joints.Length - 1).SelectMany(row => new[] { 0, 1, 2, 2, 1, 3 }.Select(corner => row * 2 + corner)), 5125);
        int morph = Add("VEC3", corners.Select(_ => Vector3.UnitZ));
        int binds = Add("MAT4", joints.Select((_, joint) => Matrix4x4.CreateTranslation(0, -joint * Bone, 0)));
        var sampler = new { input = Add("SCALAR", new[] { 0f, 1f }), output = Add("VEC3", new[] { new Vector3(0, Bone, 0), new Vector3(1, Bone, 0) }) };
        var nodes = joints.Select((name, joint) => (object)new
        {
            name,
            translation = new[] { 0, joint == 0 ? 0 : Bone, 0 },
            children = Enumerable.Range(joint + 1, joint + 1 < joints.Length ? 1 : 0),
        });
        return Json(new
        {
            asset = new { version = "2.0" },
            scenes = new[] { new { nodes = new[] { 0, joints.Length } } },
            nodes = nodes.Append(new { name = "ribbon", mesh = 0, skin = 0 }),
            skins = new[] { new { joints = Enumerable.Range(0, joints.Length), inverseBindMatrices = binds } },
            meshes = new[] { new { primitives = new[] { new { attributes, indices, material = 0, targets = new[] { new { POSITION = morph } } } }, weights = new[] { 0.25 } } },
            materials = new[] { new { pbrMetallicRoughness = new { baseColorTexture = new { index = 0 } } } },
            textures = new[] { new { source = 0 } },
            images = new[] { new { uri = $"data:image/png;base64,{Convert.ToBase64String(Png(1, 1, [255, 0, 0, 255]))}" } },
            animations = new[] { new { name = "bend", samplers = new[] { sampler }, channels = new[] { new { sampler = 0, target = new { node = joints.Length - 5, path = "translation" } } } } },
            buffers = new[] { new { byteLength = bytes.Count, uri = $"data:application/octet-stream;base64,{Convert.ToBase64String([.. bytes])}" } },
            bufferViews = views,
            accessors,
        });

        int Add<T>(string type, IEnumerable<T> items, int componentType = 5126) where T : unmanaged
        {
            byte[] data = MemoryMarshal.AsBytes(items.ToArray().AsSpan()).ToArray();
            views.Add(new { buffer = 0, byteOffset = bytes.Count, byteLength = data.Length });
            accessors.Add(new { bufferView = views.Count - 1, componentType, count = items.Count(), type });
            bytes.AddRange(data);
            return accessors.Count - 1;
        }
    }

    public static byte[] Snake(int joints) => Snake([.. Enumerable.Range(0, joints).Select(joint => $"joint{joint}")]);
}
