namespace Kineo;

/// <summary>What a clip is like.</summary>
public readonly struct ClipInfo
{
    private readonly KnClipInfo raw;

    internal ClipInfo(KnClipInfo raw) => this.raw = raw;

    /// <summary>Its name.</summary>
    public Name Name => new(raw.name);

    /// <summary>The seconds in one forward pass.</summary>
    public double Duration => raw.duration;

    /// <summary>The mean frames a second: 0 if it holds its frame or has none.</summary>
    public double Fps => raw.fps;

    /// <summary>The number of frames.</summary>
    public int FrameCount => (int)raw.frame_count;

    /// <summary>The order in which it plays.</summary>
    public PlayDirection Direction => (PlayDirection)raw.direction;

    /// <summary>Passes, where each leg of a ping-pong is one and 0 is no count.</summary>
    public int Repeat => (int)raw.repeat;

    /// <summary>The memory that its tracks take.</summary>
    public long Bytes => raw.bytes;

    /// <summary>Its grid, if it is a grid clip.</summary>
    public FrameGrid? Grid => raw.grid.count == 0 ? null : FrameGrid.From(raw.grid);
}

/// <summary>The order in which a clip plays.</summary>
public enum PlayDirection
{
    /// <summary>From start to end.</summary>
    Forward = (int)KN_DIRECTION_FORWARD,
    /// <summary>From end to start.</summary>
    Reverse = (int)KN_DIRECTION_REVERSE,
    /// <summary>Forward, then back.</summary>
    PingPong = (int)KN_DIRECTION_PINGPONG,
    /// <summary>Back, then forward.</summary>
    PingPongReverse = (int)KN_DIRECTION_PINGPONG_REVERSE,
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
    internal static FrameGrid From(KnGrid grid) =>
        new((int)grid.width, (int)grid.height, (int)grid.count, (int)grid.columns, (int)grid.start, (int)grid.margin, (int)grid.spacing);

    internal KnGrid ToNative() => new()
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
