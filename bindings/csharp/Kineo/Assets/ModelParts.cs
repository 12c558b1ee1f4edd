namespace Kineo;

/// <summary>One node of a skeleton.</summary>
public readonly struct Joint
{
    private readonly KnJoint raw;

    internal Joint(KnJoint raw) => this.raw = raw;

    /// <summary>The name in the file, or <c>#</c> and the node's index where that is missing or not unique.</summary>
    public Name Name => new(raw.name);

    /// <summary>The index of the parent, which is lower than this joint's, or -1.</summary>
    public int Parent => raw.parent;

    /// <summary>The transform from the parent where no clip animates it.</summary>
    public Transform Rest => raw.rest.Managed;
}

/// <summary>One of the morph weights in a pose.</summary>
public readonly struct MorphTarget
{
    private readonly KnMorphTarget raw;

    internal MorphTarget(KnMorphTarget raw) => this.raw = raw;

    /// <summary>The name in the file, or the target's index within its mesh.</summary>
    public Name Name => new(raw.name);

    /// <summary>The index of the joint that holds the mesh.</summary>
    public int Joint => (int)raw.joint;

    /// <summary>The weight where no clip animates it.</summary>
    public float Rest => raw.rest;
}

/// <summary>One joint of a skin.</summary>
public readonly struct SkinJoint
{
    private readonly KnSkinJoint raw;

    internal SkinJoint(KnSkinJoint raw) => this.raw = raw;

    /// <summary>The index in the skeleton.</summary>
    public int Joint => (int)raw.joint;

    /// <summary>The matrix from the mesh's space to the joint's. Times the joint's model matrix, it is the skinning matrix.</summary>
    public Matrix4x4 InverseBind => raw.inverse_bind.Managed;
}

/// <summary>Triangles of one material: one draw call.</summary>
public readonly struct MeshInfo
{
    private readonly KnMesh raw;

    internal MeshInfo(KnMesh raw) => this.raw = raw;

    /// <summary>The name of the node that holds it. A node has a mesh for each of its materials.</summary>
    public Name Name => new(raw.name);

    /// <summary>The index of the skin that bends it, or -1.</summary>
    public int Skin => raw.skin;

    /// <summary>With no skin, the index of the joint whose model matrix carries it; otherwise -1.</summary>
    public int Joint => raw.joint;

    /// <summary>The number of vertices.</summary>
    public int VertexCount => (int)raw.vertex_count;

    /// <summary>The number of indices.</summary>
    public int IndexCount => (int)raw.index_count;

    /// <summary>Where its morph targets start among the model's.</summary>
    public int FirstMorphTarget => (int)raw.first_morph_target;

    /// <summary>The number of its morph targets.</summary>
    public int MorphTargetCount => (int)raw.morph_target_count;

    /// <summary>Linear. It multiplies the image and the vertex colour.</summary>
    public Vector4 BaseColor => raw.base_color.Managed;

    /// <summary>The index of the base-colour image, or -1.</summary>
    public int Image => raw.image;

    /// <summary>Whether the backs of its triangles show.</summary>
    public bool IsDoubleSided => (raw.flags & KN_MESH_DOUBLE_SIDED) != 0;
}

/// <summary>One corner of a triangle.</summary>
/// <param name="Position">In the mesh's space.</param>
/// <param name="Normal">Of unit length.</param>
/// <param name="Uv">A place in the base-colour image, from its top left.</param>
/// <param name="Color">Linear, and white where the file has none.</param>
/// <param name="Joints">The joints that move it, heaviest first.</param>
/// <param name="Weights">Each joint's share. They add up to 1.</param>
public readonly record struct Vertex(Vector3 Position, Vector3 Normal, Vector2 Uv, Vector4 Color, VertexJoints Joints, Vector4 Weights);

/// <summary>Four indices in a skin's joints.</summary>
/// <param name="X">The first.</param>
/// <param name="Y">The second.</param>
/// <param name="Z">The third.</param>
/// <param name="W">The fourth.</param>
public readonly record struct VertexJoints(ushort X, ushort Y, ushort Z, ushort W);

/// <summary>What a morph target adds to one vertex at a weight of 1, before skinning.</summary>
public readonly struct MorphOffset
{
    private readonly KnMorphOffset raw;

    internal MorphOffset(KnMorphOffset raw) => this.raw = raw;

    /// <summary>Added to the position.</summary>
    public Vector3 Position => raw.position.Managed;

    /// <summary>Added to the normal.</summary>
    public Vector3 Normal => raw.normal.Managed;
}

/// <summary>The size of a base-colour image, or 0 by 0 if it is not a PNG.</summary>
public readonly struct ImageInfo
{
    private readonly KnImage raw;

    internal ImageInfo(KnImage raw) => this.raw = raw;

    /// <summary>In pixels.</summary>
    public int Width => (int)raw.width;

    /// <summary>In pixels.</summary>
    public int Height => (int)raw.height;
}
