using Kineo;
using Kineo.Stride;
using Stride.Engine;
using Stride.Input;

namespace Samples;

/// <summary>Walks an entity that has the mannequin's model and an animator script for mannequin.toml. F waves.</summary>
public sealed class Walker : SyncScript
{
    private Animator animator;

    /// <summary>Metres a second.</summary>
    public float Speed { get; set; } = 1.4f;

    /// <summary>The footsteps so far.</summary>
    public int Steps { get; private set; }

    /// <inheritdoc/>
    public override void Start()
    {
        var script = Entity.Get<AnimatorScript>();
        script.EventRaised += happened => Steps += happened.Name == "footstep" ? 1 : 0;
        animator = script.Animator;
    }

    /// <inheritdoc/>
    public override void Update()
    {
        animator.SetFloat("velocity_z", Speed);
        if (Input.IsKeyPressed(Keys.F))
        {
            animator.SetTrigger("wave");
        }
    }
}
