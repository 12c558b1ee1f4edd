namespace Kineo.Engines;

/// <summary>A piece of a skinned mesh that needs no more bones than a shader can take.</summary>
internal sealed class MeshPart
{
    /// <summary>Three corners of four joints each.</summary>
    private const int MostJointsInTriangle = 12;

    private readonly List<int> palette = [];
    private readonly List<Vertex> vertices = [];
    private readonly List<int> sources = [];
    private readonly List<int> indices = [];
    private readonly Dictionary<int, ushort> boneOfJoint = [];
    private readonly Dictionary<int, int> copyOfVertex = [];

    private MeshPart()
    {
    }

    /// <summary>For each of the shader's bones, its index in the skin's joints.</summary>
    public IReadOnlyList<int> Palette => palette;

    /// <summary>The vertices, whose joints are indices in <see cref="Palette"/>.</summary>
    public IReadOnlyList<Vertex> Vertices => vertices;

    /// <summary>For each of <see cref="Vertices"/>, its index in the whole mesh.</summary>
    public IReadOnlyList<int> Sources => sources;

    /// <summary>Three indices in <see cref="Vertices"/> for each triangle.</summary>
    public IReadOnlyList<int> Indices => indices;

    /// <summary>Splits a mesh. Each triangle goes, as it is, to the first part that has room for its joints.</summary>
    /// <param name="vertices">The mesh's vertices.</param>
    /// <param name="indices">Three for each triangle.</param>
    /// <param name="maxBones">The most bones in a part: at least 12.</param>
    /// <param name="maxVertices">The most vertices in a part, such as 65,535 for 16-bit indices.</param>
    public static IReadOnlyList<MeshPart> Split(ReadOnlySpan<Vertex> vertices, ReadOnlySpan<int> indices, int maxBones, int maxVertices = int.MaxValue)
    {
        ArgumentOutOfRangeException.ThrowIfLessThan(maxBones, MostJointsInTriangle);
        ArgumentOutOfRangeException.ThrowIfLessThan(maxVertices, 3);
        ArgumentOutOfRangeException.ThrowIfNotEqual(indices.Length % 3, 0);
        var parts = new List<MeshPart>();
        var joints = new HashSet<int>();
        for (; !indices.IsEmpty; indices = indices[3..])
        {
            joints.Clear();
            foreach (int corner in indices[..3])
            {
                for (int slot = 0; slot < 4; slot++)
                {
                    if (vertices[corner].Weights[slot] != 0)
                    {
                        joints.Add(JointOf(vertices[corner], slot));
                    }
                }
            }
            var part = parts.Find(part => part.vertices.Count <= maxVertices - 3 && part.BonesWith(joints) <= maxBones);
            if (part is null)
            {
                parts.Add(part = new MeshPart());
            }
            foreach (int corner in indices[..3])
            {
                part.AddCorner(corner, vertices[corner]);
            }
        }
        return parts;
    }

    private static int JointOf(in Vertex vertex, int slot) =>
        slot switch { 0 => vertex.Joints.X, 1 => vertex.Joints.Y, 2 => vertex.Joints.Z, _ => vertex.Joints.W };

    private int BonesWith(HashSet<int> joints) => palette.Count + joints.Count(joint => !boneOfJoint.ContainsKey(joint));

    private void AddCorner(int index, Vertex vertex)
    {
        if (copyOfVertex.TryAdd(index, vertices.Count))
        {
            sources.Add(index);
            vertices.Add(vertex with { Joints = new VertexJoints(Bone(0), Bone(1), Bone(2), Bone(3)) });
        }
        indices.Add(copyOfVertex[index]);

        ushort Bone(int slot)
        {
            if (vertex.Weights[slot] == 0)
            {
                return 0;
            }
            int joint = JointOf(vertex, slot);
            if (boneOfJoint.TryAdd(joint, (ushort)palette.Count))
            {
                palette.Add(joint);
            }
            return boneOfJoint[joint];
        }
    }
}
