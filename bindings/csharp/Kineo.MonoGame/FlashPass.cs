using Microsoft.Xna.Framework.Graphics;

namespace Kineo.MonoGame;

/// <summary>Draws a model again in one flat colour, over whatever effect drew it.</summary>
internal sealed class FlashPass(GraphicsDevice device) : IDisposable
{
    private readonly RasterizerState[] states = [.. Enum.GetValues<CullMode>().Select(mode =>
        new RasterizerState { CullMode = mode, DepthBias = -1e-6f, SlopeScaleDepthBias = -0.5f })];

    /// <summary>Fog that starts where it ends covers everything, so all is of the fog's colour and the texture's alpha.</summary>
    public SkinnedEffect Effect { get; } = new(device) { FogEnabled = true, FogStart = 0, FogEnd = 0 };

    /// <summary>The same culling, a little nearer the camera, since another shader may round depths otherwise.</summary>
    public RasterizerState Nearer(RasterizerState culling) => states[(int)culling.CullMode];

    public void Dispose()
    {
        Effect.Dispose();
        Array.ForEach(states, state => state.Dispose());
    }
}
