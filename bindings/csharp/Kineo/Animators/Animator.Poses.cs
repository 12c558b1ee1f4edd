namespace Kineo;

public readonly partial struct Animator
{
    /// <summary>Works out a matrix for each joint, and returns the part of the span that it wrote. It changes nothing.</summary>
    public Span<Matrix4x4> GetPose(Span<Matrix4x4> matrices, Space space = Space.Model, PoseOptions options = default) =>
        Batch.GetPoses([this], matrices, space, options);

    /// <summary>Works out each joint's transform from its parent, and returns the part of the span that it wrote.</summary>
    public Span<Transform> GetTransforms(Span<Transform> transforms, PoseOptions options = default) => Batch.GetTransforms([this], transforms, options);

    /// <summary>Works out the morph weights, and returns the part of the span that it wrote.</summary>
    public Span<float> GetMorphWeights(Span<float> weights, PoseOptions options = default) => Batch.GetMorphWeights([this], weights, options);
}
