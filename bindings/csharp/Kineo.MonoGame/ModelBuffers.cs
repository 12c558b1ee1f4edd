using Kineo.Engines;
using Microsoft.Xna.Framework.Graphics;

namespace Kineo.MonoGame;

/// <summary>One version of a model's meshes and images on the GPU, in parts that have no more than 72 bones each.</summary>
internal sealed class ModelBuffers : IDisposable
{
    private readonly GraphicsDevice device;
    private readonly List<IDisposable> resources = [];

    public ModelBuffers(GraphicsDevice device, ModelAsset model)
    {
        this.device = device;
        var white = Own(new Texture2D(device, 1, 1));
        white.SetData([uint.MaxValue]);
        Texture2D[] images = [.. model.GetImages().Select((_, image) => UploadImage(model, image) ?? white)];
        foreach (var (mesh, index) in model.GetMeshes().Select((mesh, index) => (mesh, index)).OrderBy(pair => pair.mesh.Skin))
        {
            MorphOffset[][] offsets = [.. Enumerable.Range(0, mesh.MorphTargetCount).Select(target => model.GetMorphOffsets(index, target))];
            foreach (var part in MeshPart.Split(model.GetVertices(index), model.GetIndices(index), SkinnedEffect.MaxBones, ushort.MaxValue))
            {
                Parts.Add(Upload(mesh, part, offsets, mesh.Image < 0 ? white : images[mesh.Image]));
            }
        }
        int mostJoints = Enumerable.Range(0, model.SkinCount).Select(skin => model.GetSkin(skin).Length).Append(model.JointCount).Max();
        (Pose, Weights) = (new System.Numerics.Matrix4x4[mostJoints], new float[model.GetMorphTargets().Length]);
    }

    /// <summary>In the order of their skins.</summary>
    public List<ModelPart> Parts { get; } = [];

    /// <summary>Room for the matrices of any one skin.</summary>
    public System.Numerics.Matrix4x4[] Pose { get; }

    /// <summary>Room for the morph weights.</summary>
    public float[] Weights { get; }

    public void Dispose() => resources.ForEach(resource => resource.Dispose());

    private ModelPart Upload(MeshInfo mesh, MeshPart part, MorphOffset[][] offsets, Texture2D texture)
    {
        SkinnedVertex[] corners = [.. part.Vertices.Select(SkinnedVertex.From)];
        var vertices = Own(offsets.Length == 0
            ? new VertexBuffer(device, SkinnedVertex.Declaration, corners.Length, BufferUsage.WriteOnly)
            : new DynamicVertexBuffer(device, SkinnedVertex.Declaration, corners.Length, BufferUsage.WriteOnly));
        var indices = Own(new IndexBuffer(device, IndexElementSize.SixteenBits, part.Indices.Count, BufferUsage.WriteOnly));
        vertices.SetData(corners);
        indices.SetData(part.Indices.Select(corner => (ushort)corner).ToArray());
        int[] palette = [.. part.Palette.Select(joint => mesh.Skin < 0 ? mesh.Joint : joint)];
        return new ModelPart(mesh, vertices, indices, palette, texture, offsets.Length == 0 ? null : (new Morphs(part, offsets), corners));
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
}

/// <summary>What one draw call draws.</summary>
internal sealed record ModelPart(
    MeshInfo Mesh, VertexBuffer Vertices, IndexBuffer Indices, int[] Palette, Texture2D Texture, (Morphs Morphs, SkinnedVertex[] Corners)? Morphing)
{
    /// <summary>Uploads the shape that the model's morph weights give, unless that is there already.</summary>
    public void Morph(ReadOnlySpan<float> weights)
    {
        if (Morphing is not var (morphs, corners) || !morphs.Apply(weights.Slice(Mesh.FirstMorphTarget, Mesh.MorphTargetCount)))
        {
            return;
        }
        var shape = morphs.Shape;
        for (int index = 0; index < corners.Length; index++)
        {
            corners[index] = corners[index] with { Position = shape[index].Position, Normal = shape[index].Normal };
        }
        ((DynamicVertexBuffer)Vertices).SetData(corners, 0, corners.Length, SetDataOptions.Discard);
    }
}
