using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Kineo.MonoGame;

/// <summary>Gives an effect what a model is drawn with: a <see cref="SkinnedEffect"/> by its properties, and any other by name.</summary>
internal static class ModelEffects
{
    public static void SetCamera(Effect effect, in Matrix world, in Matrix view, in Matrix projection)
    {
        if (effect is IEffectMatrices matrices)
        {
            (matrices.World, matrices.View, matrices.Projection) = (world, view, projection);
            return;
        }
        var parameters = effect.Parameters;
        parameters["World"]?.SetValue(world);
        parameters["View"]?.SetValue(view);
        parameters["Projection"]?.SetValue(projection);
        parameters["WorldViewProj"]?.SetValue(world * view * projection);
        parameters["WorldInverseTranspose"]?.SetValue(Matrix.Transpose(Matrix.Invert(world)));
        parameters["EyePosition"]?.SetValue(Matrix.Invert(view).Translation);
    }

    public static void RequireBones(Effect effect)
    {
        if (effect.Parameters["Bones"] is not { Elements.Count: >= SkinnedEffect.MaxBones })
        {
            throw new ArgumentException($"The effect has no parameter `Bones` of {SkinnedEffect.MaxBones} matrices.", nameof(effect));
        }
    }

    /// <summary>Sets a part's bones, texture and colour, whose alpha is straight.</summary>
    public static void SetPart(Effect effect, Matrix[] bones, Texture2D texture, Vector4 color)
    {
        var rgb = new Vector3(color.X, color.Y, color.Z);
        if (effect is SkinnedEffect skinned)
        {
            skinned.SetBoneTransforms(bones);
            (skinned.Texture, skinned.DiffuseColor, skinned.Alpha) = (texture, rgb, color.W);
            return;
        }
        effect.Parameters["Bones"].SetValue(bones);
        effect.Parameters["Texture"]?.SetValue(texture);
        SetColor(effect, "DiffuseColor", new Vector4(rgb * color.W, color.W));
    }

    /// <summary>Sets a colour of three or four numbers, and says whether the effect has it.</summary>
    public static bool SetColor(Effect effect, string name, Vector4 color)
    {
        var parameter = effect.Parameters[name];
        if (parameter is { ColumnCount: 3 })
        {
            parameter.SetValue(new Vector3(color.X, color.Y, color.Z));
        }
        else
        {
            parameter?.SetValue(color);
        }
        return parameter is not null;
    }
}
