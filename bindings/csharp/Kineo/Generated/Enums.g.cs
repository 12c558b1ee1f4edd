// Generated from bindings/c/src by `cargo xtask generate`.
#nullable enable

namespace Kineo;

/// <summary>A way along an axis.</summary>
public enum Axis
{
    /// <summary>X.</summary>
    X = (int)KN_AXIS_X,
    /// <summary>Y.</summary>
    Y = (int)KN_AXIS_Y,
    /// <summary>Z.</summary>
    Z = (int)KN_AXIS_Z,
    /// <summary>Negative x.</summary>
    NegativeX = (int)KN_AXIS_NEGATIVE_X,
    /// <summary>Negative y.</summary>
    NegativeY = (int)KN_AXIS_NEGATIVE_Y,
    /// <summary>Negative z.</summary>
    NegativeZ = (int)KN_AXIS_NEGATIVE_Z,
}

/// <summary>The type of a <c>Value</c>.</summary>
public enum ValueKind
{
    /// <summary>None.</summary>
    None = (int)KN_VALUE_NONE,
    /// <summary>Number.</summary>
    Number = (int)KN_VALUE_NUMBER,
    /// <summary>Vector2.</summary>
    Vector2 = (int)KN_VALUE_VEC2,
    /// <summary>Vector3.</summary>
    Vector3 = (int)KN_VALUE_VEC3,
    /// <summary>Vector4.</summary>
    Vector4 = (int)KN_VALUE_VEC4,
    /// <summary>Quaternion.</summary>
    Quaternion = (int)KN_VALUE_QUAT,
    /// <summary>Red, green, blue and straight alpha.</summary>
    Color = (int)KN_VALUE_COLOR,
    /// <summary>Bool.</summary>
    Bool = (int)KN_VALUE_BOOL,
    /// <summary>A string, as its name.</summary>
    String = (int)KN_VALUE_STRING,
    /// <summary>Values by name, on an event, a window or a hitbox. Read it with <c>kn_value_field</c>.</summary>
    Table = (int)KN_VALUE_TABLE,
}

/// <summary>The type of a parameter.</summary>
public enum ParameterKind
{
    /// <summary>Number.</summary>
    Number = (int)KN_PARAMETER_NUMBER,
    /// <summary>Vector2.</summary>
    Vector2 = (int)KN_PARAMETER_VEC2,
    /// <summary>Bool.</summary>
    Bool = (int)KN_PARAMETER_BOOL,
    /// <summary>String.</summary>
    String = (int)KN_PARAMETER_STRING,
    /// <summary>Trigger.</summary>
    Trigger = (int)KN_PARAMETER_TRIGGER,
}

/// <summary>The unit of a seek's position.</summary>
public enum SeekUnit
{
    /// <summary>Seconds from the start. A looping clip wraps round, and another stops at its end.</summary>
    Time = (int)KN_SEEK_TIME,
    /// <summary>Lengths of the whole timeline.</summary>
    NormalizedTime = (int)KN_SEEK_NORMALIZED_TIME,
    /// <summary>A whole frame number: the point at which that frame begins to show.</summary>
    Frame = (int)KN_SEEK_FRAME,
}

/// <summary>What happened, and so what an event's <c>name</c> names. Ignore kinds that you do not know.</summary>
public enum EventKind
{
    /// <summary>The state or nested machine was entered.</summary>
    Enter = (int)KN_EVENT_ENTER,
    /// <summary>The state or nested machine was left.</summary>
    Exit = (int)KN_EVENT_EXIT,
    /// <summary>The clip wrapped round.</summary>
    Loop = (int)KN_EVENT_LOOP,
    /// <summary>The clip reached its end.</summary>
    Finished = (int)KN_EVENT_FINISHED,
    /// <summary>The window opened.</summary>
    Begin = (int)KN_EVENT_BEGIN,
    /// <summary>The window closed. Every begin gets one, even if its animator is destroyed.</summary>
    End = (int)KN_EVENT_END,
    /// <summary>An event that the clip holds, with its own name and value.</summary>
    Event = (int)KN_EVENT_EVENT,
    /// <summary>A frame of the clip began; the value is its index. See <c>Animator.SetFrameEvents</c>.</summary>
    FrameBegin = (int)KN_EVENT_FRAME_BEGIN,
    /// <summary>A frame of the clip ended; the value is its index.</summary>
    FrameEnd = (int)KN_EVENT_FRAME_END,
    /// <summary>The clip, played directly, was stopped or replaced before its end.</summary>
    Interrupted = (int)KN_EVENT_INTERRUPTED,
    /// <summary>The animator reached the limit of events in one update, and lost the rest of the step.</summary>
    Overflow = (int)KN_EVENT_OVERFLOW,
    /// <summary>The clip, played with a <c>fade_out</c>, has begun to blend out.</summary>
    BlendOut = (int)KN_EVENT_BLEND_OUT,
}

/// <summary>What a clip does at its end.</summary>
public enum PlayMode
{
    /// <summary>It loops, unless it has a repeat count; then it holds.</summary>
    Auto = (int)KN_PLAY_AUTO,
    /// <summary>It plays once, and is removed by the fade that it came in by.</summary>
    Once = (int)KN_PLAY_ONCE,
    /// <summary>It plays once, and holds its end.</summary>
    Hold = (int)KN_PLAY_HOLD,
    /// <summary>It loops.</summary>
    Loop = (int)KN_PLAY_LOOP,
    /// <summary>It plays there and back for ever.</summary>
    PingPong = (int)KN_PLAY_PINGPONG,
}

/// <summary>How a clip joins what a layer is playing.</summary>
public enum Blending
{
    /// <summary>The others are interrupted and fade out, except those that are additive.</summary>
    Replace = (int)KN_BLENDING_REPLACE,
    /// <summary>It is mixed with the others. Weights that add up to more than 1 are scaled down.</summary>
    Linear = (int)KN_BLENDING_LINEAR,
    /// <summary>Its difference from its first pose is added to the others.</summary>
    Additive = (int)KN_BLENDING_ADDITIVE,
}

/// <summary>The shape of a fade: where it is slow.</summary>
public enum Ease
{
    /// <summary>At one rate.</summary>
    Linear = (int)KN_EASE_LINEAR,
    /// <summary>Slow at the start.</summary>
    In = (int)KN_EASE_IN,
    /// <summary>Slow at the end.</summary>
    Out = (int)KN_EASE_OUT,
    /// <summary>Slow at both ends.</summary>
    InOut = (int)KN_EASE_IN_OUT,
}

/// <summary>Choices for a layer that the host adds.</summary>
[Flags]
public enum AddedLayerFlags
{
    /// <summary>No flag.</summary>
    None = 0,
    /// <summary>Its clips add their difference from their first poses to the layers below.</summary>
    Additive = (int)KN_ADDED_LAYER_ADDITIVE,
    /// <summary>Its clips' root motion does not move the character.</summary>
    NoRootMotion = (int)KN_ADDED_LAYER_NO_ROOT_MOTION,
    /// <summary>Its sprite, while it has one, takes the place of the base layer's.</summary>
    Covers = (int)KN_ADDED_LAYER_COVERS,
}

/// <summary>The order in which a clip plays.</summary>
public enum PlayDirection
{
    /// <summary>Forward.</summary>
    Forward = (int)KN_DIRECTION_FORWARD,
    /// <summary>Reverse.</summary>
    Reverse = (int)KN_DIRECTION_REVERSE,
    /// <summary>Forward, then back.</summary>
    PingPong = (int)KN_DIRECTION_PINGPONG,
    /// <summary>Back, then forward.</summary>
    PingPongReverse = (int)KN_DIRECTION_PINGPONG_REVERSE,
}

/// <summary>How a value goes from one key to the next. A bool or a string always holds.</summary>
public enum Interpolation
{
    /// <summary>It holds, then jumps.</summary>
    Constant = (int)KN_INTERPOLATION_CONSTANT,
    /// <summary>In a straight line.</summary>
    Linear = (int)KN_INTERPOLATION_LINEAR,
    /// <summary>Along a smooth curve.</summary>
    Cubic = (int)KN_INTERPOLATION_CUBIC,
}

/// <summary>A part of a joint's transform, relative to its parent.</summary>
public enum JointPart
{
    /// <summary>Its keys are <c>ValueKind.Vector3</c>, in metres.</summary>
    Translation = (int)KN_JOINT_TRANSLATION,
    /// <summary>Its keys are <c>ValueKind.Quaternion</c>.</summary>
    Rotation = (int)KN_JOINT_ROTATION,
    /// <summary>Its keys are <c>ValueKind.Vector3</c>.</summary>
    Scale = (int)KN_JOINT_SCALE,
}

/// <summary>The form of an explanation.</summary>
public enum ExplainFormat
{
    /// <summary>Lines for people.</summary>
    Text = (int)KN_EXPLAIN_TEXT,
    /// <summary>
    /// An object of <c>layers</c>, each with <c>layer</c>, <c>state</c>, <c>weights</c> and <c>transitions</c> (<c>to</c>,
    /// <c>reasons</c>), and of <c>recent</c> transitions (<c>tick</c>, <c>time</c>, <c>layer</c>, <c>from</c>, <c>to</c>,
    /// <c>cause</c>).
    /// </summary>
    Json = (int)KN_EXPLAIN_JSON,
}

/// <summary>How a sprite is laid over what has been drawn.</summary>
public enum BlendMode
{
    /// <summary>It covers as much as its alpha says.</summary>
    Alpha = (int)KN_BLEND_ALPHA,
    /// <summary>Its light is added.</summary>
    Additive = (int)KN_BLEND_ADDITIVE,
    /// <summary>Its pixels replace those below, alpha and all.</summary>
    Replace = (int)KN_BLEND_REPLACE,
}

/// <summary>What lies along a clip or a move.</summary>
public enum MarkKind
{
    /// <summary>Event.</summary>
    Event = (int)KN_MARK_EVENT,
    /// <summary>Window.</summary>
    Window = (int)KN_MARK_WINDOW,
    /// <summary>Hitbox.</summary>
    Hitbox = (int)KN_MARK_HITBOX,
    /// <summary>A sync marker.</summary>
    Marker = (int)KN_MARK_MARKER,
}

/// <summary>A way to face on the screen, clockwise from the right.</summary>
public enum Facing
{
    /// <summary>Right.</summary>
    Right = (int)KN_FACING_RIGHT,
    /// <summary>Down right.</summary>
    DownRight = (int)KN_FACING_DOWN_RIGHT,
    /// <summary>Down.</summary>
    Down = (int)KN_FACING_DOWN,
    /// <summary>Down left.</summary>
    DownLeft = (int)KN_FACING_DOWN_LEFT,
    /// <summary>Left.</summary>
    Left = (int)KN_FACING_LEFT,
    /// <summary>Up left.</summary>
    UpLeft = (int)KN_FACING_UP_LEFT,
    /// <summary>Up.</summary>
    Up = (int)KN_FACING_UP,
    /// <summary>Up right.</summary>
    UpRight = (int)KN_FACING_UP_RIGHT,
}

/// <summary>What a joint's matrix is relative to.</summary>
public enum Space
{
    /// <summary>Its parent.</summary>
    Local = (int)KN_SPACE_LOCAL,
    /// <summary>The character.</summary>
    Model = (int)KN_SPACE_MODEL,
    /// <summary>
    /// The bind pose: the model matrix times the inverse bind matrix, which is what a skinning shader takes. There is one for each
    /// joint of the skin, in the order of <c>ModelAsset.GetSkin</c>.
    /// </summary>
    Skin = (int)KN_SPACE_SKIN,
}

/// <summary>How an override meets the animated transform.</summary>
public enum OverrideMode
{
    /// <summary>It replaces the transform from the parent.</summary>
    Local = (int)KN_OVERRIDE_LOCAL,
    /// <summary>Its translation adds, its rotation turns the joint about its own axes, and its scale multiplies.</summary>
    Additive = (int)KN_OVERRIDE_ADDITIVE,
    /// <summary>
    /// It replaces the translation and the rotation in model space, and the scale from the parent. A weight counts from the animated
    /// place.
    /// </summary>
    Model = (int)KN_OVERRIDE_MODEL,
}

/// <summary>What a debugging line shows.</summary>
public enum LineKind
{
    /// <summary>From a joint's parent to it.</summary>
    Bone = (int)KN_LINE_BONE,
    /// <summary>A cross on an IK target or a pole, or the line to a target from its chain's tip.</summary>
    Target = (int)KN_LINE_TARGET,
    /// <summary>A part of the outline of what springs keep out of.</summary>
    Collider = (int)KN_LINE_COLLIDER,
    /// <summary>A ring round a foot that is locked, or the normal of the host's ground.</summary>
    Contact = (int)KN_LINE_CONTACT,
    /// <summary>Where the character has been in the last two seconds.</summary>
    Path = (int)KN_LINE_PATH,
    /// <summary>From a joint that swings to its tail.</summary>
    Spring = (int)KN_LINE_SPRING,
}

/// <summary>What kind of thing a load or a reload could not keep.</summary>
public enum ResetKind
{
    /// <summary>The named parameter is gone, or has another type and is at its default.</summary>
    Parameter = (int)KN_RESET_PARAMETER,
    /// <summary>The named layer is gone.</summary>
    Layer = (int)KN_RESET_LAYER,
    /// <summary>The named state is gone, and its layer has started again.</summary>
    State = (int)KN_RESET_STATE,
    /// <summary>The named clip is gone: one that was playing, or one that the host had added.</summary>
    Clip = (int)KN_RESET_CLIP,
    /// <summary>A fade was cut short, because a clip or the skeleton that it showed is gone.</summary>
    Fade = (int)KN_RESET_FADE,
    /// <summary>The clips of the named controller could not be swapped in again.</summary>
    ClipSet = (int)KN_RESET_CLIP_SET,
    /// <summary>The named IK chain, leg or joint is gone, and with it its target, ground or override.</summary>
    Adjustment = (int)KN_RESET_ADJUSTMENT,
    /// <summary>The named equipment could not be put on again.</summary>
    Equipment = (int)KN_RESET_EQUIPMENT,
    /// <summary>The layer was travelling to the named state, and no longer is.</summary>
    Journey = (int)KN_RESET_JOURNEY,
    /// <summary>It faced a way that the controller no longer has.</summary>
    Facing = (int)KN_RESET_FACING,
}
