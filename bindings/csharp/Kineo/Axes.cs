namespace Kineo;

/// <summary>A host's space. Kineo's own is <c>new Axes(Axis.Y, Axis.Z)</c>: metres, right-handed, with y up.</summary>
/// <param name="Up">The way that is up.</param>
/// <param name="Forward">The way that characters face.</param>
/// <param name="LeftHanded">Whether it is left-handed.</param>
/// <param name="UnitsPerMetre">100 for centimetres.</param>
public readonly record struct Axes(Axis Up, Axis Forward, bool LeftHanded = false, float UnitsPerMetre = 1)
{
    /// <summary>Makes Kineo's own, for an initializer to start from.</summary>
    public Axes() : this(Axis.Y, Axis.Z)
    {
    }

    internal KnAxes Raw => new() { up = (uint)Up, forward = (uint)Forward, flags = Flag(LeftHanded, KN_AXES_LEFT_HANDED), units_per_metre = UnitsPerMetre };
}
