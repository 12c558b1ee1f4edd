namespace Kineo;

public readonly partial struct RootMotion
{
    /// <summary>Moves a character's transform by this motion. Its scale scales the step. <c>default</c> moves nothing.</summary>
    public Transform ApplyTo(Transform character) => character with
    {
        Translation = character.Translation + Vector3.Transform(Translation * character.Scale, character.Rotation),
        Rotation = Rotation == default ? character.Rotation : Quaternion.Normalize(character.Rotation * Rotation),
    };
}
