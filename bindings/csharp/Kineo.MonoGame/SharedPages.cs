using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Kineo.MonoGame;

/// <summary>Keeps the pages that have been drawn on as few textures as they fit on.</summary>
internal sealed class SharedPages(GraphicsDevice device)
{
    private readonly Dictionary<PageKey, (Point Size, Placed? Place)> pages = [];
    private SharedTexture? latest;

    /// <summary>Whether a page has been added, and what that gave.</summary>
    public bool TryFind(PageKey key, out Placed? place)
    {
        bool isKnown = pages.TryGetValue(key, out var known);
        place = known.Place;
        return isKnown;
    }

    /// <summary>Uploads a page, and gives its place: null if it has no pixels, is too large to share a texture, or has gone.</summary>
    public Placed? Add(PageKey key)
    {
        if (key.Read(device) is not var (size, pixels) || (latest?.Take(size) ?? Repack(size) ?? Begin(size)) is not { } place)
        {
            pages[key] = default;
            return null;
        }
        latest!.Fill(place, size, pixels);
        pages[key] = (size, place);
        return place;
    }

    /// <summary>Forgets the sheets that have gone. Their room is used again when their texture is next packed.</summary>
    public void Trim()
    {
        foreach (var key in pages.Keys)
        {
            if (!key.Sheet.Exists)
            {
                pages.Remove(key);
            }
        }
    }

    /// <summary>Disposes the textures, which no batch may be holding.</summary>
    public void Clear()
    {
        foreach (var (_, place) in pages.Values)
        {
            place?.Texture.Dispose();
        }
        latest?.Texture.Dispose();
        pages.Clear();
        latest = null;
    }

    /// <summary>Takes room on a further texture.</summary>
    private Placed? Begin(Point size) => SharedTexture.For(device, [size]) is { } further ? (latest = further).Take(size) : null;

    /// <summary>
    /// Moves the latest texture's pages to one that has room for another, and takes that. A batch may still hold the old texture, so it is
    /// left to its finalizer.
    /// </summary>
    private Placed? Repack(Point size)
    {
        var moving = pages.Where(page => latest is not null && page.Value.Place?.Texture == latest.Texture)
            .Select(page => (Key: (PageKey?)page.Key, page.Value.Size)).Append((Key: null, Size: size)).OrderByDescending(page => page.Size.Y).ToList();
        if (SharedTexture.For(device, moving.Select(page => page.Size)) is not { } larger)
        {
            return null;
        }
        Placed? room = null;
        foreach (var (key, itsSize) in moving)
        {
            var place = larger.Take(itsSize)!.Value;
            if (key is null)
            {
                room = place;
            }
            else if (key.Value.Read(device) is var (_, pixels))
            {
                larger.Fill(place, itsSize, pixels);
                pages[key.Value] = (itsSize, place);
            }
        }
        latest = larger;
        return room;
    }
}
