// The released manual's quick start, and then what its fragments take for granted and must bring about.
using Kineo.Building;
// example: docs/csharp.md 1

using var confirmed = new Snapshot();
float[] correctedInputs = [0, 0];
int raised = 0;
world.EventRaised += _ => raised++;
world.TakeSnapshot(confirmed);
// example: docs/csharp.md 4
Check(raised == 0 && hero.State == "idle");

string path = Path.Combine(AppContext.BaseDirectory, "Content/built.json");
var built = Build(world, path);
built.SetTrigger("attack");
world.Update(0.1);
Check(built.State == "attack");

using var art = Controller.Load(Path.Combine(AppContext.BaseDirectory, "Content/hero.aseprite"));
var player = world.CreateAnimator(art);
var swing = Swing(player);
world.Update(1);
Check(swing.IsCompletedSuccessfully && player.IsPlaying("idle"));

// example: docs/csharp.md 2

static Animator Build(World world, string path)
{
    // example: docs/csharp.md 3
    return world.CreateAnimator(controller);
}

static void Check(bool holds) => System.Diagnostics.Trace.Assert(holds);
