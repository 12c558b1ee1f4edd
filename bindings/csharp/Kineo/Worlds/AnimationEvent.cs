namespace Kineo;

public readonly partial struct AnimationEvent
{
    /// <summary>The kind, the name and any value.</summary>
    public override string ToString() => $"{Kind} {Name} {Value}".TrimEnd();
}
