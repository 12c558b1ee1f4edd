namespace Kineo;

public readonly partial struct ClipInfo
{
    /// <summary>The memory that its tracks take.</summary>
    public long Bytes => raw.bytes;

    /// <summary>Its grid, if it is a grid clip.</summary>
    public FrameGrid? Grid => raw.grid.count == 0 ? null : new FrameGrid(raw.grid);
}

/// <summary>Frames of one size on a texture, row by row. Lengths are in pixels.</summary>
/// <param name="Width">The width of a frame.</param>
/// <param name="Height">The height of a frame.</param>
/// <param name="Count">The number of frames.</param>
/// <param name="Columns">The cells in a row.</param>
/// <param name="Start">The cell of the first frame.</param>
/// <param name="Margin">Before the first column and the first row.</param>
/// <param name="Spacing">Between cells.</param>
public readonly record struct FrameGrid(int Width, int Height, int Count, int Columns = 1, int Start = 0, int Margin = 0, int Spacing = 0)
{
    /// <summary>Makes a grid of one cell with no size, for an initializer to start from.</summary>
    public FrameGrid() : this(0, 0, 1)
    {
    }

    internal FrameGrid(KnGrid grid)
        : this((int)grid.width, (int)grid.height, (int)grid.count, (int)grid.columns, (int)grid.start, (int)grid.margin, (int)grid.spacing)
    {
    }

    internal KnGrid Raw => new()
    {
        width = Unsigned(Width),
        height = Unsigned(Height),
        count = Unsigned(Count),
        columns = Unsigned(Columns),
        start = Unsigned(Start),
        margin = Unsigned(Margin),
        spacing = Unsigned(Spacing),
    };
}
