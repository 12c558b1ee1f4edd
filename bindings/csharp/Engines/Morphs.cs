#pragma warning disable IDE0005 // The adapters, whose engines have vectors of their own, do not import this globally.
using System.Numerics;
#pragma warning restore IDE0005

namespace Kineo.Engines;

/// <summary>Applies a mesh's morph targets to one of its parts, for a shader that has none.</summary>
internal sealed class Morphs
{
    private readonly (Vector3 Position, Vector3 Normal)[] rest, shaped;

    /// <summary>For each target, the vertices that it moves. Most move few.</summary>
    private readonly (int Vertex, Vector3 Position, Vector3 Normal)[][] targets;
    private readonly float[] applied;

    /// <summary>Takes each target's offsets for the whole mesh. The shape starts with every weight at 0.</summary>
    public Morphs(MeshPart part, IEnumerable<MorphOffset[]> offsets)
    {
        rest = [.. part.Vertices.Select(vertex => (vertex.Position, vertex.Normal))];
        shaped = [.. rest];
        targets = [.. offsets.Select(all => part.Sources
            .Select((source, vertex) => (vertex, all[source].Position, all[source].Normal))
            .Where(offset => offset.Position != default || offset.Normal != default).ToArray())];
        applied = new float[targets.Length];
    }

    /// <summary>Each vertex as the last weights left it. The normals are not of unit length.</summary>
    public ReadOnlySpan<(Vector3 Position, Vector3 Normal)> Shape => shaped;

    /// <summary>Gives the shape a weight for each target, and says whether that changed it.</summary>
    public bool Apply(ReadOnlySpan<float> weights)
    {
        bool changes = false;
        for (int target = 0; target < targets.Length; target++)
        {
            changes |= weights[target] != applied[target] && targets[target].Length > 0;
            applied[target] = weights[target];
        }
        if (!changes)
        {
            return false;
        }
        rest.CopyTo(shaped, 0);
        for (int target = 0; target < targets.Length; target++)
        {
            float weight = weights[target];
            foreach (var (vertex, position, normal) in weight == 0 ? [] : targets[target])
            {
                shaped[vertex].Position += position * weight;
                shaped[vertex].Normal += normal * weight;
            }
        }
        return true;
    }
}
