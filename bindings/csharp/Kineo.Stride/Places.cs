using Stride.Core.Mathematics;
using Stride.Engine;

namespace Kineo.Stride;

/// <summary>World matrices as they are now. Stride's own are as it last drew, and bringing one up to date would pose its model again.</summary>
internal static class Places
{
    public static Matrix Of(TransformComponent transform)
    {
        transform.UpdateLocalMatrix();
        return transform.LocalMatrix * Above(transform);
    }

    /// <summary>That of the link, the parent or the scene that a transform hangs from.</summary>
    public static Matrix Above(TransformComponent transform)
    {
        if (transform.TransformLink is { } link)
        {
            link.ComputeMatrix(recursive: false, out var linked);
            return linked;
        }
        if (transform.Parent is { } parent)
        {
            return Of(parent);
        }
        var offset = Vector3.Zero;
        for (var scene = transform.Entity.Scene; scene is not null; scene = scene.Parent)
        {
            offset += scene.Offset;
        }
        return Matrix.Translation(offset);
    }
}
