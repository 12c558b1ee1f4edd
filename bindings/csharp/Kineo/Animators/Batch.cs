namespace Kineo;

/// <summary>
/// Calls on many animators of one world, which lock it once and change all or none. A span of values has one for each animator.
/// </summary>
public static partial class Batch
{
}

/// <summary>A new value for a parameter.</summary>
/// <param name="Animator">The animator.</param>
/// <param name="Parameter">The parameter, of any type but a trigger.</param>
/// <param name="Value">The value.</param>
public readonly record struct ParameterChange(Animator Animator, Name Parameter, Value Value);
