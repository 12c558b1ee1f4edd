namespace Kineo.Engines;

/// <summary>Steps each animator's rig by the time since it was last drawn, for an engine that draws with no clock at hand.</summary>
internal sealed class RigClocks
{
    private readonly Dictionary<Animator, double> drawnAt = [];
    private int sweepAt = 64;

    /// <summary>Steps a rig, unless it has been stepped to this moment.</summary>
    /// <param name="animator">The animator.</param>
    /// <param name="place">Where it is drawn.</param>
    /// <param name="between">See <see cref="PoseOptions.Between"/>.</param>
    public void Step(Animator animator, System.Numerics.Matrix4x4 place, float between)
    {
        double now = animator.World.UnscaledTime - animator.World.LastStep * (1 - between);
        bool isKnown = drawnAt.TryGetValue(animator, out double before);
        if (isKnown && now == before)
        {
            return;
        }
        // Drawing must not change the logic, and a place between two updates would be interpolated twice.
        if (between == 1 && !animator.IsSteered)
        {
            animator.SetTransform(Transform.FromMatrix(place));
        }
        animator.StepRig(isKnown ? Math.Max(now - before, 0) : 0, between);
        drawnAt[animator] = now;
        if (drawnAt.Count >= sweepAt)
        {
            Sweep();
        }
    }

    private void Sweep()
    {
        foreach (var animator in drawnAt.Keys)
        {
            if (!animator.Exists)
            {
                drawnAt.Remove(animator);
            }
        }
        sweepAt = Math.Max(sweepAt, drawnAt.Count * 2);
    }
}
