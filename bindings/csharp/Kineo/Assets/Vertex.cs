namespace Kineo;

/// <summary>One corner of a triangle.</summary>
/// <param name="Position">In the mesh's space.</param>
/// <param name="Normal">Of unit length.</param>
/// <param name="Uv">A place in the base-colour image, from its top left.</param>
/// <param name="Color">Linear, and white where the file has none.</param>
/// <param name="Joints">The joints that move it, heaviest first.</param>
/// <param name="Weights">Each joint's share. They add up to 1.</param>
public readonly record struct Vertex(Vector3 Position, Vector3 Normal, Vector2 Uv, Vector4 Color, VertexJoints Joints, Vector4 Weights)
{
    /// <summary>Makes a white one that the first joint moves, for an initializer to start from.</summary>
    public Vertex() : this(default, Vector3.UnitZ, default, Vector4.One, default, Vector4.UnitX)
    {
    }
}

/// <summary>Four indices in a skin's joints.</summary>
/// <param name="X">The first.</param>
/// <param name="Y">The second.</param>
/// <param name="Z">The third.</param>
/// <param name="W">The fourth.</param>
public readonly record struct VertexJoints(ushort X, ushort Y, ushort Z, ushort W);
