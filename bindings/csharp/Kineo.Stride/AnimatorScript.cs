using Stride.Core;
using Stride.Core.Mathematics;
using Stride.Engine;
using Stride.Engine.Design;
using Stride.Graphics;

namespace Kineo.Stride;

/// <summary>
/// Animates its entity from a Kineo controller: the skeleton of its model, its sprite, its root motion, and the transforms,
/// lights and materials that property tracks name.
/// </summary>
[ComponentCategory("Animation")]
[Display("Kineo animator")]
[DefaultEntityComponentProcessor(typeof(AnimatorProcessor), ExecutionMode = ExecutionMode.Runtime)]
public sealed class AnimatorScript : StartupScript
{
    private readonly Dictionary<Name, SpriteView> layerSprites = [];
    private AnimatorSystem? system;
    private Controller? controller;
    private Animator animator;
    private ulong version;
    private SkeletonDriver? skeleton;
    private bool hasSkeleton;
    private bool isCancelled;
    private bool hasTeleported;
    private Sprite[] sprites = [];

    /// <summary>Raised for each of the animator's events, after the frame's scripts have run.</summary>
    public event Action<AnimationEvent>? EventRaised;

    /// <summary>The controller document, a baked file, or a bare sprite or model file, relative to the game's executable.</summary>
    public string ControllerPath { get; set; } = "";

    /// <summary>Which of a baked file's controllers, if it holds several.</summary>
    public string ControllerName { get; set; } = "";

    /// <summary>A controller to use in place of <see cref="ControllerPath"/>. Set it before the script starts, and keep it.</summary>
    [DataMemberIgnore]
    public Controller? Controller { get; set; }

    /// <summary>
    /// Whether root motion moves the entity. Turn it off to give <see cref="Kineo.Animator.RootMotion"/> to a physics body instead.
    /// </summary>
    public bool ApplyRootMotion { get; set; } = true;

    /// <summary>How many of a sprite's pixels make one of the scene's units.</summary>
    public float PixelsPerUnit { get; set; } = 100;

    /// <summary>
    /// The animator. Another script may use it from its own <c>Start</c>, whichever starts first. Once the script has left the
    /// scene, this is one that does not <see cref="Animator.Exists">exist</see>.
    /// </summary>
    [DataMemberIgnore]
    public Animator Animator
    {
        get
        {
            if (!isCancelled)
            {
                Start();
            }
            return animator;
        }
    }

    /// <inheritdoc/>
    public override void Start()
    {
        if (system is not null)
        {
            return;
        }
        var shared = AnimatorSystem.Of(Services ?? throw new InvalidOperationException("The entity is not in a scene yet."));
        controller = Controller ?? (string.IsNullOrEmpty(ControllerPath)
            ? throw new InvalidOperationException($"The Kineo animator of {Entity.Name} has no ControllerPath.")
            : shared.Load(ControllerPath, string.IsNullOrEmpty(ControllerName) ? null : ControllerName));
        animator = shared.World.CreateAnimator(controller);
        animator.EventRaised += happened => EventRaised?.Invoke(happened);
        system = shared;
        system.Add(this);
        Connect();
        // A system that was added in this frame first updates in the next.
        Apply(0);
    }

    /// <summary>Says that the entity has jumped to where it is at the next update, so that nothing swings or is left behind.</summary>
    public void Teleport() => hasTeleported = true;

    /// <summary>Ends a ragdoll as <see cref="Animator.GetUp"/> does, and moves the entity to where that puts the character.</summary>
    public void GetUp(float floorHeight, double fade)
    {
        Animator.GetUp(floorHeight, fade);
        var local = Transform.FromMatrix((Matrix)animator.Transform.ToMatrix() * Matrix.Invert(Places.Above(Entity.Transform)));
        (Entity.Transform.Position, Entity.Transform.Rotation) = (local.Translation, local.Rotation);
    }

    /// <inheritdoc/>
    public override void Cancel()
    {
        system?.Remove(this);
        (system, isCancelled) = (null, true);
        DropSprites();
        if (animator.Exists)
        {
            animator.Destroy();
        }
        base.Cancel();
    }

    internal void EnterScene() => isCancelled = false;

    /// <summary>Tells the animator where the entity is.</summary>
    internal void Place()
    {
        if (hasSkeleton && animator.Exists)
        {
            var place = Transform.FromMatrix(Places.Of(Entity.Transform));
            animator.SetTransform(place with { Scale = place.Scale * (skeleton?.Scale ?? 1) }, hasTeleported);
            hasTeleported = false;
        }
    }

    /// <summary>Gives the entity the result of an update.</summary>
    internal void Apply(double seconds)
    {
        if (!animator.Exists)
        {
            return;
        }
        if (version != controller!.Hash)
        {
            Connect();
        }
        if (hasSkeleton)
        {
            ApplyPose(seconds);
        }
        if (layerSprites.Count > 0)
        {
            ApplySprites();
        }
    }

    /// <summary>Finds what this version of the controller drives.</summary>
    private void Connect()
    {
        (version, skeleton, hasSkeleton) = (controller!.Hash, null, controller.HasSkeleton);
        var space = GraphicsDevice?.ColorSpace ?? ColorSpace.Linear;
        foreach (var property in controller.GetProperties())
        {
            if (PropertyTargets.Find(Entity, property.Path.ToString().Split('.'), property.Kind, space) is { } setter)
            {
                animator.Bind(property.Path, setter);
            }
        }
        DropSprites();
        if (controller.GetSheets().Length == 0)
        {
            return;
        }
        if (Entity.Get<SpriteComponent>() is { } own)
        {
            layerSprites[animator.GetStatus().Layer] = new SpriteView(own);
        }
        var layers = animator.GetSpriteLayers();
        foreach (var child in Entity.GetChildren())
        {
            if (child.Get<SpriteComponent>() is { } component && layers.Contains(Name.HashOnly(child.Name ?? "")))
            {
                layerSprites[child.Name] = new SpriteView(component);
            }
        }
    }

    private void ApplyPose(double seconds)
    {
        var updater = Entity.Get<ModelComponent>() is { Model: not null } model ? model.Skeleton : null;
        if (updater is not null && skeleton?.Drives(updater) != true)
        {
            skeleton = new SkeletonDriver(controller!, updater);
            if (skeleton.UnmatchedNodes.Count > 0)
            {
                Log.Warning($"These nodes of {Entity.Name} follow no joint: {string.Join(", ", skeleton.UnmatchedNodes)}");
            }
        }
        if (ApplyRootMotion)
        {
            var place = Entity.Transform;
            var moved = animator.RootMotion.ApplyTo(new Transform(place.Position, place.Rotation, place.Scale * (skeleton?.Scale ?? 1)));
            (place.Position, place.Rotation) = (moved.Translation, moved.Rotation);
        }
        Place();
        if (updater is not null)
        {
            animator.StepRig(seconds);
            skeleton!.Apply(animator);
        }
    }

    /// <summary>The entity shows the base layer, and a child that is named after another layer shows that.</summary>
    private void ApplySprites()
    {
        HideSprites();
        foreach (ref readonly var sprite in animator.GetSprites(ref sprites))
        {
            layerSprites.GetValueOrDefault(sprite.Layer)?.Show(sprite, system!.Pages, PixelsPerUnit);
        }
        if (ApplyRootMotion && !hasSkeleton)
        {
            // A sprite's motion is in pixels, with y down.
            var (place, step) = (Entity.Transform, animator.RootMotion.Translation / PixelsPerUnit);
            place.Position += Vector3.Transform(new Vector3(step.X, -step.Y, 0) * place.Scale, place.Rotation);
        }
    }

    private void HideSprites()
    {
        foreach (var view in layerSprites.Values)
        {
            view.Hide();
        }
    }

    private void DropSprites()
    {
        foreach (var view in layerSprites.Values)
        {
            view.Dispose();
        }
        layerSprites.Clear();
    }
}
