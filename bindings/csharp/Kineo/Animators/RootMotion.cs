namespace Kineo;

public readonly partial struct RootMotion
{
    /// <summary>Moves a character's transform by this motion. Its scale scales the step.</summary>
    public Transform ApplyTo(Transform character) => character with
    {
        Translation = character.Translation + Vector3.Transform(Translation * character.Scale, character.Rotation),
        Rotation = Quaternion.Normalize(character.Rotation * Rotation),
    };
}
