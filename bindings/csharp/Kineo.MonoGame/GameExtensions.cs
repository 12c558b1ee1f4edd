using Microsoft.Xna.Framework;

namespace Kineo.MonoGame;

/// <summary>Kineo's calls, in MonoGame's types.</summary>
public static class GameExtensions
{
    /// <summary>Moves every animator on by the frame's elapsed time.</summary>
    public static void Update(this World world, GameTime time) => world.Update(time.ElapsedGameTime);

    /// <summary>Sets a pair of numbers.</summary>
    public static void SetVector2(this Animator animator, Name parameter, Vector2 value) => animator.SetVector2(parameter, value.ToNumerics());

    /// <summary>Turns an animator toward a velocity or an aim.</summary>
    public static void Face(this Animator animator, Vector2 toward) => animator.Face(toward.ToNumerics());

    /// <summary>Sets what multiplies the colours of an animator's sprites. The alpha is straight, not premultiplied.</summary>
    public static void SetTint(this Animator animator, Color tint) => animator.SetTint(tint.ToVector4().ToNumerics());

    /// <summary>The active hitbox of that name for a character at <paramref name="position"/>, or null if there is none now.</summary>
    public static Rectangle? GetHitbox(this Animator animator, Name name, Vector2 position, float scale = 1) =>
        animator.GetHitbox(name)?.ToRectangle(position, scale);

    /// <summary>A hitbox's rectangle for a character at <paramref name="position"/>, rounded to whole pixels.</summary>
    public static Rectangle ToRectangle(this Hitbox hitbox, Vector2 position, float scale = 1)
    {
        var (start, end) = (Round(hitbox.Rect.Left, hitbox.Rect.Top), Round(hitbox.Rect.Right, hitbox.Rect.Bottom));
        return new Rectangle(Math.Min(start.X, end.X), Math.Min(start.Y, end.Y), Math.Abs(end.X - start.X), Math.Abs(end.Y - start.Y));

        Point Round(float x, float y) => Vector2.Floor(position + new Vector2(x, y) * scale + new Vector2(0.5f)).ToPoint();
    }

    /// <summary>Moves a character's world matrix by this motion.</summary>
    public static Matrix ApplyTo(this RootMotion motion, Matrix character) =>
        Matrix.CreateFromQuaternion(motion.Rotation) * Matrix.CreateTranslation(motion.Translation) * character;
}
