namespace Kineo;

/// <summary>How an update moved a character, in its own space.</summary>
public readonly struct RootMotion
{
    private readonly KnRootMotion raw;

    internal RootMotion(KnRootMotion raw) => this.raw = raw;

    /// <summary>The step, in metres.</summary>
    public Vector3 Translation => raw.translation.Managed;

    /// <summary>The turn.</summary>
    public Quaternion Rotation => raw.rotation.Managed;

    /// <summary>Moves a character's transform by this motion. Its scale scales the step.</summary>
    public Transform ApplyTo(Transform character) => character with
    {
        Translation = character.Translation + Vector3.Transform(Translation * character.Scale, character.Rotation),
        Rotation = Quaternion.Normalize(character.Rotation * Rotation),
    };
}
