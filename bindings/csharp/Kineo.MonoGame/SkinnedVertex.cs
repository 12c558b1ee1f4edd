using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;
using Microsoft.Xna.Framework.Graphics.PackedVector;

namespace Kineo.MonoGame;

/// <summary>A vertex as <see cref="SkinnedEffect"/> reads it.</summary>
internal readonly record struct SkinnedVertex(Vector3 Position, Vector3 Normal, Vector2 Uv, Byte4 Bones, Vector4 Weights)
{
    public static VertexDeclaration Declaration { get; } = new(
        new VertexElement(0, VertexElementFormat.Vector3, VertexElementUsage.Position, 0),
        new VertexElement(12, VertexElementFormat.Vector3, VertexElementUsage.Normal, 0),
        new VertexElement(24, VertexElementFormat.Vector2, VertexElementUsage.TextureCoordinate, 0),
        new VertexElement(32, VertexElementFormat.Byte4, VertexElementUsage.BlendIndices, 0),
        new VertexElement(36, VertexElementFormat.Vector4, VertexElementUsage.BlendWeight, 0));

    public static SkinnedVertex From(Vertex vertex) => new(
        vertex.Position, vertex.Normal, vertex.Uv, new Byte4(vertex.Joints.X, vertex.Joints.Y, vertex.Joints.Z, vertex.Joints.W), vertex.Weights);
}
