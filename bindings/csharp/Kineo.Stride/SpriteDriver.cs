using Stride.Core;
using Stride.Engine;
using StrideSprite = Stride.Graphics.Sprite;

namespace Kineo.Stride;

/// <summary>
/// The source that an <see cref="AnimatorScript"/> gives each <see cref="SpriteComponent"/> that it drives. It has nothing to save, so
/// one that is cloned or loaded is blank until its script starts.
/// </summary>
[DataContract("KineoSpriteDriver")]
[Display("Kineo animator")]
public sealed class SpriteDriver : ISpriteProvider
{
    /// <inheritdoc/>
    [DataMemberIgnore]
    public int SpritesCount => 1;

    [DataMemberIgnore]
    internal StrideSprite? Shown { get; set; }

    /// <inheritdoc/>
    public StrideSprite? GetSprite() => Shown;
}
