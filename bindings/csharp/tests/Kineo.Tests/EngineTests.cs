using System.Numerics;
using Kineo.Engines;

namespace Kineo.Tests;

/// <summary>The arithmetic that the engine packages rest on: origins, flips, colours, bone palettes and name matching.</summary>
internal static class EngineTests
{
    private static readonly Flips[] AllFlips = [Flips.None, Flips.X, Flips.Y, Flips.X | Flips.Y];

    [Test]
    public static void EveryPixelOfAQuadLandsWhereTheArtHasIt()
    {
        using var stage = new Stage(Fixtures.TrimmedSheet());
        var sheet = stage.Controller.GetSheets()[0];
        foreach (var (clip, flips, mirror) in from clip in new[] { "plain", "turned" } from flips in AllFlips from mirror in AllFlips select (clip, flips, mirror))
        {
            stage.Animator.Play(clip);
            stage.Animator.SetFlips(flips);
            var scale = new Vector2((mirror & Flips.X) != 0 ? -2 : 2, (mirror & Flips.Y) != 0 ? -3 : 3);
            var quad = SpriteQuad.Of(stage.World.GetSprites()[0], new Vector2(10, 20), 0, scale);
            byte[] page = sheet.GetPixels(0, premultiplied: true);
            Pixels.Mirror(page, 5, quad.Flips);
            var source = quad.OnMirroredPage(sheet.GetPages()[0]).Source;
            Check.That(quad.Scale is { X: > 0, Y: > 0 } && source.Width * source.Height == 6);
            for (int pixel = 0; pixel < 6; pixel++)
            {
                var (v, u) = Math.DivRem(pixel, source.Width);
                var place = Vector2.Transform((new Vector2(u + 0.5f, v + 0.5f) - quad.Origin) * quad.Scale, Matrix3x2.CreateRotation(quad.Rotation));
                place = (place + quad.Position - new Vector2(10, 20)) / Vector2.Abs(scale);
                int expected = Fixtures.TrimmedRed((int)MathF.Floor(place.X), (int)MathF.Floor(place.Y), flips ^ mirror);
                Check.Equal(page[((source.Y + v) * 5 + source.X + u) * 4], expected, $"{clip}, {flips}, {mirror}: pixel {pixel}");
            }
        }
    }

    [Test]
    public static void SnappingPutsAHalfPixelPivotsCanvasOnWholePixels()
    {
        using var stage = new Stage(Fixtures.Document("clips.a.grid = { size = [5, 4], count = 1 }\n[states.a]"));
        var quad = SpriteQuad.Of(stage.World.GetSprites()[0], new Vector2(10.2f, -7.7f), 0, Vector2.One, snap: true);
        Check.Equal(quad.Position - quad.Origin, new Vector2(8, -12));
    }

    [Test]
    public static void AFlashTakesThePlaceOfTheTintedColour()
    {
        using var stage = new Stage("hero.toml");
        stage.Animator.SetTint(new Vector4(1, 0.5f, 0, 0.5f));
        stage.Animator.Flash(new Vector4(0, 0, 1, 0.25f), 1);
        Check.Equal(SpriteColors.Of(stage.World.GetSprites()[0], Vector4.One), new SpriteColors(new(0.375f, 0.1875f, 0, 0.5f), new(0, 0, 0.125f, 0)));
        stage.Animator.SetLayerStyle(default, stage.Animator.GetLayerStyle(default) with { Blend = BlendMode.Additive });
        Check.Equal(SpriteColors.Of(stage.World.GetSprites()[0], Vector4.One).Body.W, 0);
        byte[] pixels = [1, 2, 3, 128, 0, 0, 0, 0];
        Pixels.Whiten(pixels);
        Check.Sequence<byte>(pixels, [128, 128, 128, 128, 0, 0, 0, 0]);
    }

    [Test]
    public static void ASplitMeshKeepsEveryTriangleAndItsJoints()
    {
        var random = new Random(1);
        ushort Joint() => (ushort)random.Next(200);
        Vertex[] vertices = [.. Enumerable.Range(0, 300).Select(index => new Vertex
        {
            Position = new Vector3(index),
            Joints = new VertexJoints(Joint(), Joint(), Joint(), Joint()),
            Weights = new Vector4(0.5f, 0.25f, 0.25f, index % 2 * 0.1f),
        })];
        int[] indices = [.. Enumerable.Range(0, 900).Select(_ => random.Next(300))];
        foreach (var (bones, most) in new[] { (12, int.MaxValue), (72, int.MaxValue), (256, 50) })
        {
            var parts = MeshPart.Split(vertices, indices, bones, most);
            Check.That(parts.Count > 1 && parts.All(part => part.Palette.Count <= bones && part.Vertices.Count <= most));
            var triangles = parts.SelectMany(part => Triangles(part.Vertices, part.Indices, bone => part.Palette[bone]));
            Check.Sequence(triangles.Order(), [.. Triangles(vertices, indices, joint => joint).Order()]);
        }
        Check.Equal(MeshPart.Split(vertices, indices, 256).Count, 1);

        static IEnumerable<string> Triangles(IReadOnlyList<Vertex> vertices, IEnumerable<int> indices, Func<int, int> joint) => indices
            .Select(index => vertices[index])
            .Select(it => $"{it.Position.X}:{joint(it.Joints.X)},{joint(it.Joints.Y)},{joint(it.Joints.Z)},{(it.Weights.W > 0 ? joint(it.Joints.W) : -1)}")
            .Chunk(3).Select(corners => string.Join(' ', corners));
    }

    [Test]
    public static void ShelvesFitTheAreaThatTheyAskForAndGiveNoRoomTwice()
    {
        var random = new Random(1);
        foreach (int count in new[] { 1, 2, 5, 20, 300 })
        {
            System.Drawing.Size[] sizes = [.. Enumerable.Range(0, count).Select(_ => new System.Drawing.Size(random.Next(1, 90), random.Next(1, 90)))];
            foreach (bool sorted in new[] { false, true })
            {
                sizes = sorted ? [.. sizes.OrderByDescending(size => size.Height)] : sizes;
                var area = new System.Drawing.Rectangle(default, Shelves.AreaFor(sizes, 1, 2048)!.Value);
                var shelves = new Shelves(area.Size);
                var taken = sizes.Select(size => new System.Drawing.Rectangle(shelves.Take(size)!.Value, size)).ToList();
                Check.That(taken.All(room => area.Contains(room) && taken.Count(room.IntersectsWith) == 1));
                Check.That(!sorted || sizes.Sum(size => size.Width * size.Height) > area.Width * area.Height / 2);
            }
        }
        Check.That(Shelves.AreaFor([new(3, 3), new(2048, 2048), new(2048, 2048)], 512, 4096) is { Width: <= 2304, Height: 4096 });
        Check.Sequence<byte>(Pixels.Bordered([1, 1, 1, 1, 2, 2, 2, 2], 2).Where((_, index) => index % 4 == 0), [1, 1, 2, 2, 1, 1, 2, 2, 1, 1, 2, 2]);
    }

    [Test]
    public static void AnSrgbTextureIsPremultipliedAsLight()
    {
        byte[] plain = [255, 128, 0, 128], decoded = [.. plain];
        Pixels.Premultiply(plain, isSrgb: false);
        Pixels.Premultiply(decoded, isSrgb: true);
        Check.Sequence([.. plain, .. decoded], new byte[] { 128, 64, 0, 128, 188, 93, 0, 128 });
    }

    [Test]
    public static void AFilesOnlyRootIsAppliedOnceThoughStrideBakesItIntoTheMesh()
    {
        var turned = new Transform(new Vector3(1, 2, 3), Quaternion.CreateFromYawPitchRoll(1, 2, 3), new Vector3(0.01f, 0.02f, 0.01f));
        var up = new Transform { Translation = new Vector3(0, 50, 0), Rotation = Quaternion.CreateFromYawPitchRoll(0, 1, 0) };
        using var stage = new Stage(Fixtures.Bare("a.knm", ModelAsset.Write([new("My Rig", -1, turned), new("hips", 0, up), new("head", 1, up)], [])));
        using var model = stage.Controller.OpenModel();
        stage.Animator.SetJointOverride("My Rig", new JointOverride(OverrideMode.Additive, translation: Vector3.One));
        stage.Animator.SetJointOverride("hips", new JointOverride(OverrideMode.Local, rotation: Quaternion.CreateFromYawPitchRoll(3, 2, 1)));
        var (locals, pose) = (stage.Animator.GetTransforms(new Transform[3]).ToArray(), stage.Animator.GetPose(new Matrix4x4[3]).ToArray());
        foreach (var (name, scale) in new[] { ("MyRig", 1f), ("nodes[0]", 2f) })
        {
            var scaled = up with { Translation = up.Translation * scale };
            var map = new NodeMap(model, [new() { Name = name }, new("hips", 0, scaled), new("head", 1, scaled)]);
            Check.Equal((map.JointOf(0), map.TryGetTransform(2, locals, out _)), (-1, false));
            // After its inverse bind, an imported vertex is in its joint's space, but multiplied by the root's rest.
            var vertex = new Vector3(7, 8, 9);
            var imported = Vector3.Transform(vertex, turned.ToMatrix()) * scale;
            Check.Close(Vector3.Transform(imported, map.GetMatrix(2, locals) * map.GetMatrix(1, locals)), Vector3.Transform(vertex, pose[2]) * scale, 1e-4, name);
        }
    }

    [Test]
    public static void NodesAreFoundByTheNamesThatStrideGivesThem()
    {
        using var controller = Fixtures.Bare("snake.gltf", Fixtures.Snake("r:Tail", "Tail#1", "Hips__copy", "T ail", "a:b:c", "odd:end:"));
        using var model = controller.OpenModel();
        var joints = model.GetJoints();
        string[] names = StrideNames.Of(joints);
        Check.Sequence(names.Where(name => name != "ribbon"), ["Tail_1", "Tail_2", "Hips", "Tail_3", "c", "odd_end_"]);
        // No node rests where its joint does, so only the names can tell.
        var elsewhere = Transform.Identity with { Translation = Vector3.UnitX };
        var links = model.MatchNodes(joints.Select((joint, index) => new HostNode(names[index], joint.Parent, elsewhere)));
        Check.Sequence(links.Select(link => link.Joint), [.. Enumerable.Range(0, joints.Length)]);
    }

    [Test]
    public static void NodesThatWereDroppedAddedScaledOrRenamedFollowThePose()
    {
        using var stage = new Stage(Fixtures.Bare("snake.gltf", Fixtures.Snake("a", "b", "c", "same", "same", "f")));
        using var model = stage.Controller.OpenModel();
        var (joints, locals, pose) = (model.GetJoints(), new Transform[model.JointCount], new Matrix4x4[model.JointCount]);
        HostNode[] nodes =
        [
            Node("", -1, 0), Node("a", 0, 0), Node("c", 1, 20), Node("same_1", 2, 10), Node("same_2", 3, 10),
            Node("pivot", 4, 4), Node("f", 5, 6), Node("b", 6, 3),
        ];
        var map = new NodeMap(model, nodes);
        Check.Sequence(nodes.Select((_, node) => map.JointOf(node) < 0 ? "" : $"{joints[map.JointOf(node)].Name}"), ["", "a", "c", "#3", "#4", "", "f", ""]);
        Check.Near(map.Scale, 100, 1e-3);
        stage.Animator.SetJointOverride("b", new JointOverride(OverrideMode.Local, scale: new Vector3(1, 2, 3)));
        stage.Animator.SetJointOverride("c", new JointOverride(OverrideMode.Local, rotation: Quaternion.CreateFromYawPitchRoll(1, 2, 3)));
        stage.Animator.GetTransforms(locals);
        stage.Animator.GetPose(pose);
        var world = new Matrix4x4[nodes.Length];
        world[0] = Matrix4x4.Identity;
        for (int node = 1; node < nodes.Length; node++)
        {
            int joint = map.JointOf(node);
            var local = map.TryGetTransform(node, locals, out var direct) ? direct.ToMatrix() : joint < 0 ? nodes[node].Rest.ToMatrix() : map.GetMatrix(node, locals);
            world[node] = local * world[nodes[node].Parent];
            if (joint >= 0)
            {
                Check.Close(world[node], pose[joint] with { Translation = pose[joint].Translation * 100 }, 1e-3, nodes[node].Name);
            }
        }

        static HostNode Node(string name, int parent, float y) => new(name, parent, Transform.Identity with { Translation = new Vector3(0, y, 0) });
    }
}
