#pragma warning disable IDE0005 // The adapters, whose engines have vectors of their own, do not import this globally.
using System.Numerics;
#pragma warning restore IDE0005

namespace Kineo.Engines;

/// <summary>
/// The colours with which a batch that blends premultiplied alpha gives a sprite its tint, flash and blend mode, with no shader
/// of its own.
/// </summary>
/// <param name="Body">Multiplies the sprite.</param>
/// <param name="Flash">Multiplies its white silhouette, which is drawn over it. It is zero when there is no flash.</param>
internal readonly record struct SpriteColors(Vector4 Body, Vector4 Flash)
{
    /// <summary>Works out the colours, given a premultiplied one that multiplies the result.</summary>
    public static SpriteColors Of(in Sprite sprite, Vector4 color)
    {
        // A premultiplied colour with no alpha covers nothing, so it adds its light.
        var (tint, flash) = (sprite.Tint, sprite.Flash);
        var body = (tint * (1 - flash.W)) with { W = sprite.Blend == BlendMode.Additive ? 0 : 1 };
        return new SpriteColors(body * tint.W * color, (flash * flash.W) with { W = 0 } * tint.W * color);
    }
}
