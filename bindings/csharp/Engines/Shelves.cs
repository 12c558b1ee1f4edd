using System.Drawing;

namespace Kineo.Engines;

/// <summary>Finds places in an area for rectangles that come one by one, in rows.</summary>
internal sealed class Shelves(Size area)
{
    /// <summary>The part of each row that is taken.</summary>
    private readonly List<Rectangle> rows = [];

    private int Bottom => rows.Count == 0 ? 0 : rows[^1].Bottom;

    /// <summary>
    /// A small area that takes these in this order, with a quarter to spare for more where that is possible. It is null if none does
    /// whose sides are within <paramref name="most"/>.
    /// </summary>
    public static Size? AreaFor(IReadOnlyList<Size> sizes, int least, int most)
    {
        Size? best = null;
        for (int width = Math.Max(least, sizes.Max(size => size.Width)); width <= most; width = Math.Max(width + 1, Math.Min(width * 9 / 8, most)))
        {
            var trial = new Shelves(new Size(width, most));
            if (sizes.All(size => trial.Take(size) is not null))
            {
                var area = new Size(width, Math.Clamp(trial.Bottom * 5 / 4, least, most));
                best = best is { } known && known.Width * known.Height <= area.Width * area.Height ? known : area;
            }
        }
        return best;
    }

    /// <summary>The top left corner of a free place, which is then taken, or null if there is none.</summary>
    public Point? Take(Size size)
    {
        int top = Bottom, best = -1;
        for (int index = 0; index < rows.Count; index++)
        {
            // The last row can grow downward.
            int height = index == rows.Count - 1 ? area.Height - rows[index].Y : rows[index].Height;
            bool fits = size.Height <= height && rows[index].Width + size.Width <= area.Width;
            best = fits && (best < 0 || rows[index].Height < rows[best].Height) ? index : best;
        }
        if (best < 0)
        {
            if (size.Width > area.Width || top + size.Height > area.Height)
            {
                return null;
            }
            best = rows.Count;
            rows.Add(new Rectangle(0, top, 0, 0));
        }
        var row = rows[best];
        rows[best] = row with { Width = row.Width + size.Width, Height = Math.Max(row.Height, size.Height) };
        return new Point(row.Width, row.Y);
    }
}
