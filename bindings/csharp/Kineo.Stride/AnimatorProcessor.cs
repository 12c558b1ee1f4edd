using Stride.Engine;

namespace Kineo.Stride;

/// <summary>
/// Tells a script when it enters and leaves a scene. Stride cancels only the scripts that it has started, and reading
/// <see cref="AnimatorScript.Animator"/> starts one sooner.
/// </summary>
internal sealed class AnimatorProcessor : EntityProcessor<AnimatorScript>
{
    protected override void OnEntityComponentAdding(Entity entity, AnimatorScript component, AnimatorScript data) => component.EnterScene();

    protected override void OnEntityComponentRemoved(Entity entity, AnimatorScript component, AnimatorScript data) => component.Cancel();
}
