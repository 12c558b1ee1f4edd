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

    /// <summary>Sets what multiplies an animator's colours. The alpha is straight, not premultiplied.</summary>
    public static void SetTint(this Animator animator, Color tint) => animator.SetTint(tint.ToNumerics());

    /// <summary>Sets what multiplies an animator's colours, which may be more than 1.</summary>
    public static void SetTint(this Animator animator, Vector4 tint) => animator.SetTint(tint.ToNumerics());

    /// <summary>Covers an animator with a colour, by its straight alpha, until it is given one with none.</summary>
    public static void SetFill(this Animator animator, Color fill) => animator.SetFill(fill.ToNumerics());

    /// <inheritdoc cref="Animator.Flash"/>
    public static void Flash(this Animator animator, Color color, double? duration = null, float flicker = 0) =>
        animator.Flash(color.ToNumerics(), duration, flicker);

    /// <inheritdoc cref="Animator.Squash"/>
    public static void Squash(this Animator animator, Vector2 scale, double duration) => animator.Squash(scale.ToNumerics(), duration);

    /// <inheritdoc cref="World.SetShakeOptions"/>
    public static void SetShakeOptions(this World world, Vector2 offset, float? angle = null, float? frequency = null, double? duration = null, ulong seed = 0) =>
        world.SetShakeOptions(offset.ToNumerics(), angle, frequency, duration, seed);

    /// <inheritdoc cref="Animator.GetPose"/>
    public static Span<Matrix> GetPose(this Animator animator, Span<Matrix> matrices, Space space = Space.Model, PoseOptions options = default) =>
        matrices[..animator.GetPose(matrices.AsNumerics(), space, options).Length];

    /// <inheritdoc cref="Animator.SetTransform"/>
    public static void SetTransform(this Animator animator, Matrix transform, bool teleport = false) => animator.SetTransform(transform.ToTransform(), teleport);

    /// <summary>Sets what an IK chain reaches for or looks at: in model space, or else in the world.</summary>
    public static void SetIkTarget(
        this Animator animator, Name chain, Vector3 position, float weight = 1, Vector3? pole = null, Quaternion? rotation = null, bool inWorld = false)
    {
        var target = new IkTarget(position.ToNumerics(), weight, pole?.ToNumerics(), rotation?.ToNumerics());
        animator.SetIkTarget(chain, inWorld ? target.InWorld() : target);
    }

    /// <summary>Sets what an IK chain reaches for or looks at, in the space of a joint or a socket.</summary>
    public static void SetRelativeIkTarget(
        this Animator animator, Name chain, Name joint, Vector3 position, float weight = 1, Vector3? pole = null, Quaternion? rotation = null) =>
        animator.SetRelativeIkTarget(chain, joint, new IkTarget(position.ToNumerics(), weight, pole?.ToNumerics(), rotation?.ToNumerics()));

    /// <summary>Says where the warp windows of a name are to end. What is left out is as the clip has it.</summary>
    public static void SetWarpTarget(this Animator animator, Name window, Vector3? position = null, Quaternion? rotation = null, Vector3? face = null) =>
        animator.SetWarpTarget(window, new WarpTarget { Position = position?.ToNumerics(), Rotation = rotation?.ToNumerics(), Face = face?.ToNumerics() });

    /// <inheritdoc cref="Animator.SetWind"/>
    public static void SetWind(this Animator animator, Vector3 wind) => animator.SetWind(wind.ToNumerics());

    /// <inheritdoc cref="Ground(System.Numerics.Vector3, System.Numerics.Vector3, float)"/>
    public static void SetGround(this Animator animator, Name leg, Vector3 point, Vector3 normal, float weight = 1) =>
        animator.SetGround(leg, new Ground(point.ToNumerics(), normal.ToNumerics(), weight));

    /// <summary>Changes one joint, with a weight from 0 to 1. The parts that are left out stay as they are animated.</summary>
    public static void SetJointOverride(
        this Animator animator, Name joint, OverrideMode mode, Vector3? translation = null, Quaternion? rotation = null, Vector3? scale = null, float weight = 1) =>
        animator.SetJointOverride(joint, new JointOverride(mode, translation?.ToNumerics(), rotation?.ToNumerics(), scale?.ToNumerics(), weight));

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
