using Kineo.Engines;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Kineo.MonoGame;

/// <summary>
/// A controller's meshes on the GPU, which draws any of its animators with <see cref="SkinnedEffect"/>. Meshes that pass the
/// effect's 72 bones are split. After a reload it uploads them again.
/// </summary>
public sealed class SkinnedModel : IDisposable
{
    private readonly GraphicsDevice device;
    private readonly Controller controller;
    private readonly List<Part> parts = [];
    private readonly List<IDisposable> resources = [];
    private readonly Matrix[] bones = new Matrix[SkinnedEffect.MaxBones];
    private System.Numerics.Matrix4x4[] pose = [];
    private ulong version;

    /// <summary>Uploads the meshes and images. Keep the controller for as long as this.</summary>
    public SkinnedModel(GraphicsDevice device, Controller controller)
    {
        (this.device, this.controller) = (device, controller);
        Upload();
        Effect = new SkinnedEffect(device) { PreferPerPixelLighting = true, SpecularColor = new Vector3(0.1f) };
        Effect.EnableDefaultLighting();
    }

    /// <summary>The effect, for its lights and fog. Drawing sets its matrices, bones, texture and colour.</summary>
    public SkinnedEffect Effect { get; }

    /// <summary>The names of meshes to leave out, such as the weapons that a character is not holding.</summary>
    public ISet<Name> HiddenMeshes { get; } = new HashSet<Name>();

    /// <summary>Poses an animator and draws it. This turns depth testing on, and sets the device's rasterizer state.</summary>
    /// <param name="animator">An animator of the controller, whose world has been updated since any reload.</param>
    /// <param name="world">Where the character is.</param>
    /// <param name="view">The camera's view.</param>
    /// <param name="projection">The camera's projection.</param>
    /// <param name="between">See <see cref="PoseOptions.Between"/>.</param>
    public void Draw(Animator animator, Matrix world, Matrix view, Matrix projection, float between = 1)
    {
        ObjectDisposedException.ThrowIf(Effect.IsDisposed, this);
        if (version != controller.Hash)
        {
            Upload();
        }
        (Effect.World, Effect.View, Effect.Projection) = (world, view, projection);
        device.DepthStencilState = DepthStencilState.Default;
        var culling = world.Determinant() < 0 ? RasterizerState.CullCounterClockwise : RasterizerState.CullClockwise;
        int? posedSkin = null;
        foreach (var part in parts)
        {
            int skin = part.Mesh.Skin;
            if (HiddenMeshes.Contains(part.Mesh.Name))
            {
                continue;
            }
            if (skin != posedSkin)
            {
                animator.GetPose(pose, skin < 0 ? Space.Model : Space.Skin, new PoseOptions { Skin = Math.Max(skin, 0), Between = between });
                posedSkin = skin;
            }
            device.RasterizerState = part.Mesh.IsDoubleSided ? RasterizerState.CullNone : culling;
            Draw(part);
        }
    }

    /// <summary>Disposes the buffers, the textures and the effect.</summary>
    public void Dispose()
    {
        Release();
        Effect.Dispose();
    }

    /// <summary><see cref="SkinnedEffect"/> lights in gamma space, and a file's colours are linear.</summary>
    private static Vector3 ToGamma(Vector4 color) => new(MathF.Pow(color.X, 1 / 2.2f), MathF.Pow(color.Y, 1 / 2.2f), MathF.Pow(color.Z, 1 / 2.2f));

    private void Draw(Part part)
    {
        for (int bone = 0; bone < part.Palette.Length; bone++)
        {
            bones[bone] = pose[part.Palette[bone]];
        }
        Effect.SetBoneTransforms(bones);
        (Effect.Texture, Effect.DiffuseColor) = (part.Texture, ToGamma(part.Mesh.BaseColor));
        Effect.CurrentTechnique.Passes[0].Apply();
        device.SetVertexBuffer(part.Vertices);
        device.Indices = part.Indices;
        device.DrawIndexedPrimitives(PrimitiveType.TriangleList, 0, 0, part.Indices.IndexCount / 3);
    }

    private void Upload()
    {
        ulong hash = controller.Hash;
        using var model = controller.OpenModel();
        Release();
        var white = SheetTextures.For(device).White;
        Texture2D[] images = [.. model.GetImages().Select((_, image) => UploadImage(model, image) ?? white)];
        foreach (var (mesh, index) in model.GetMeshes().Select((mesh, index) => (mesh, index)).OrderBy(pair => pair.mesh.Skin))
        {
            foreach (var part in MeshPart.Split(model.GetVertices(index), model.GetIndices(index), SkinnedEffect.MaxBones, ushort.MaxValue))
            {
                var vertices = Own(new VertexBuffer(device, SkinnedVertex.Declaration, part.Vertices.Count, BufferUsage.WriteOnly));
                var indices = Own(new IndexBuffer(device, IndexElementSize.SixteenBits, part.Indices.Count, BufferUsage.WriteOnly));
                vertices.SetData(part.Vertices.Select(SkinnedVertex.From).ToArray());
                indices.SetData(part.Indices.Select(corner => (ushort)corner).ToArray());
                int[] palette = [.. part.Palette.Select(joint => mesh.Skin < 0 ? mesh.Joint : joint)];
                parts.Add(new Part(mesh, vertices, indices, palette, mesh.Image < 0 ? white : images[mesh.Image]));
            }
        }
        int mostJoints = Enumerable.Range(0, model.SkinCount).Select(skin => model.GetSkin(skin).Length).Append(model.JointCount).Max();
        (pose, version) = (new System.Numerics.Matrix4x4[mostJoints], hash);
    }

    private Texture2D? UploadImage(ModelAsset model, int image)
    {
        using var file = new MemoryStream(model.GetImageFile(image));
        try
        {
            return Own(Texture2D.FromStream(device, file, DefaultColorProcessors.PremultiplyAlpha));
        }
        catch (InvalidOperationException)
        {
            // A format that MonoGame does not know, such as WebP. Like a missing image, it does not stop the model.
            return null;
        }
    }

    private T Own<T>(T resource) where T : IDisposable
    {
        resources.Add(resource);
        return resource;
    }

    private void Release()
    {
        resources.ForEach(resource => resource.Dispose());
        resources.Clear();
        parts.Clear();
    }

    private sealed record Part(MeshInfo Mesh, VertexBuffer Vertices, IndexBuffer Indices, int[] Palette, Texture2D Texture);
}
