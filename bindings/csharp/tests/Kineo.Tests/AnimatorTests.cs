using System.Numerics;

namespace Kineo.Tests;

/// <summary>Parameters, states, direct playback, clips, snapshots and saves reach the core with their meaning intact.</summary>
internal static class AnimatorTests
{
    [Test]
    public static void ParametersAreSetSinglyAndInBatches()
    {
        using var stage = new Stage(Fixtures.Document("parameters = { n = 0, v = [0, 0], b = false, s = 'a', t = { trigger = true } }"));
        var (one, two) = (stage.Animator, stage.World.CreateAnimator(stage.Controller));
        one.SetFloat("n", 1);
        one.SetVector2("v", new Vector2(2, 3));
        one.SetBool("b", true);
        one.SetString("s", "x");
        one.SetTrigger("t");
        Check.Sequence(Values(one), [1f, new Vector2(2, 3), true, "x", true]);
        one.ResetTrigger("t");
        Batch.SetFloat([one, two], "n", [4, 5]);
        Batch.SetVector2([one, two], "v", [Vector2.UnitX, Vector2.UnitY]);
        Batch.SetBool([one, two], "b", [false, true]);
        Batch.SetString([one, two], "s", ["y", "z"]);
        Batch.SetTrigger([two], "t");
        Batch.SetParameters([new(one, "n", 6f)]);
        Check.Sequence(Values(one), [6f, Vector2.UnitX, false, "y", false]);
        Check.Sequence(Values(two), [5f, Vector2.UnitY, true, "z", true]);

        static IEnumerable<Value> Values(Animator animator) => "nvbst".Select(name => animator.GetParameter($"{name}"));
    }

    [Test]
    public static void ClocksAreScaledAndPaused()
    {
        using var stage = new Stage("hero.toml");
        var (world, animator) = (stage.World, stage.Animator);
        world.TimeScale = 0.5f;
        animator.SetTimeScale(0.5f);
        animator.SetUserData(9);
        world.Update(TimeSpan.FromSeconds(1));
        Check.Equal((world.Tick, world.Time, world.TimeScale, animator.GetStatus().TimeInState, animator.UserData), (1ul, 0.5, 0.5f, 0.25, 9ul));
        Batch.SetTimeScale([animator], [2]);
        world.IsPaused = true;
        animator.SetPaused(true);
        Check.Equal((world.IsPaused, animator.IsPaused, animator.TimeScale, world.AnimatorCount), (true, true, 2f, 1));
        Check.Sequence(world.GetAnimators(), [animator]);
    }

    [Test]
    public static void StatesAreForcedTravelledToAndExplained()
    {
        using var stage = new Stage("hero.toml");
        var animator = stage.Animator;
        animator.SetExplaining(true);
        stage.Step(0);
        animator.ForceState("attack");
        animator.Seek(3, SeekUnit.Frame);
        stage.Step(0);
        var status = Batch.GetStatus([animator], new LayerStatus[1])[0];
        Check.Equal((status.Layer, status.State, status.PreviousState, status.Frame, status.IsLocked), ("base", "attack", "idle", 3, true));
        Check.That(animator.IsInState("attack") && animator.IsWindowOpen("hitbox"));
        Check.Contains(animator.Explain(), "combo");
        Check.Contains(animator.Explain(ExplainFormat.Json), "\"recent\"");
        animator.Travel("run");
        Check.That(stage.Step(2).Contains("Enter run"));
    }

    [Test]
    public static void LayersAreWeightedAndSwitched()
    {
        using var stage = new Stage("mannequin.toml");
        stage.Animator.SetLayerWeight("upper_body", 0.5f);
        Check.Equal(stage.Animator.GetStatus("upper_body").Weight, 0.5f);
        Batch.SetLayerWeight([stage.Animator], "upper_body", [0.25f]);
        stage.Animator.SetLayerEnabled("upper_body", false);
        Check.That(stage.Animator.GetStatus("upper_body") is { Weight: 0.25f, IsEnabled: false });
        var weight = stage.Animator.GetClipWeights(new ClipWeight[4]).ToArray().Single();
        Check.Equal((weight.Clip, weight.Weight), ("idle", 1f));
    }

    [Test]
    public static void APlaybackIsControlled()
    {
        using var stage = new Stage("hero.aseprite");
        var run = stage.Animator.Play("run", new PlayOptions { Speed = 2, StartTime = 0.01 });
        stage.Step(0.05);
        Check.That(run.Info is { Time: 0.11, Speed: 2, Weight: 1, Mode: PlayMode.Loop });
        run.Pause();
        Check.That(!stage.Animator.IsPlaying("run") && run.Info.IsPaused);
        run.Resume();
        run.SetSpeed(1);
        run.SetFps(30);
        run.SetMode(PlayMode.PingPong);
        run.SetWeight(0.5f);
        run.Seek(2, SeekUnit.Frame);
        Check.That(run.Info is { Frame: 2, Weight: 0.5f, Mode: PlayMode.PingPong, IsPaused: false });
        Check.Near(run.Info.Fps, 30, 1e-3);
        run.Stop();
        Check.That(run.Info is { Frame: 0, IsPaused: true });
        run.Restart();
        Batch.Play([stage.Animator], "idle", new PlayOptions { Blending = Blending.Linear });
        Check.Equal(stage.Animator.GetPlaybacks(new PlaybackInfo[4]).Length, 2);
        run.Remove();
        Check.Equal(stage.Animator.Crossfade("jump", 0.1).Clip, stage.Animator.GetPlaybacks(new PlaybackInfo[4]).ToArray().Single().Clip);
    }

    [Test]
    public static void ClipsAreMadeAtRunTime()
    {
        using var stage = new Stage("hero.aseprite");
        using var clip = Clip.CreateGrid("draft", new FrameGrid(8, 8, 2), 5).SetName("spin").SetGrid(new FrameGrid(16, 8, 4, Columns: 2)).SetFps(10)
            .SetDirection(PlayDirection.Forward, repeat: 1).AddEvent("a", 0.05, 1.5f).AddFrameEvent("b", 1, "text")
            .AddWindow("c", 0.15, 0.18).AddFrameWindow("d", 2, 2);
        stage.Animator.AddClip(clip);
        stage.Animator.Play("spin");
        Check.Sequence(stage.Step(1), ["Event a 1.5", "Event b text", "Begin c", "End c", "Begin d", "End d", "Finished spin"]);
        using var copy = stage.Animator.CopyClip("spin");
        Check.Equal((copy.Info.Grid, stage.Animator.GetClip("spin").Duration), (new FrameGrid(16, 8, 4, 2), 0.4));
        stage.Animator.RemoveClip("spin");
        Check.That(stage.Animator.GetClips().All(info => info.Name != "spin"));
        Check.Throws<ArgumentOutOfRangeException>(() => clip.AddFrameEvent("e", -1));
    }

    [Test]
    public static void ClipsAreSwapped()
    {
        using var stage = new Stage("hero.toml");
        using var set = Fixtures.Document("clips.big_idle.grid = { size = [99, 99], count = 1 }");
        stage.Animator.SwapClips(set, "big_");
        Check.Equal(stage.World.GetSprites()[0].Source.Width, 99);
    }

    [Test]
    public static void ARestoredWorldRepeatsItself()
    {
        using var stage = new Stage("hero.toml");
        using var snapshot = new Snapshot();
        stage.Animator.SetFloat("vx", 3);
        stage.Step(0.1);
        stage.World.TakeSnapshot(snapshot);
        var (events, checksum) = (stage.Step(1), stage.World.GetChecksum());
        stage.World.RestoreSnapshot(snapshot);
        Check.That(stage.World.Events.IsEmpty && snapshot.Tick == 1 && stage.World.GetChecksum() != checksum);
        Check.Sequence(stage.Step(1), events);
        Check.Equal(stage.World.GetChecksum(), checksum);
    }

    [Test]
    public static void ASaveLoadsIntoAnotherWorld()
    {
        using var stage = new Stage("hero.toml");
        using var other = new World();
        stage.Animator.SetFloat("vx", 3);
        stage.Step(0.3);
        byte[] save = stage.World.Save();
        Check.Throws<KineoException>(() => other.Load(save.AsSpan(..^1), [stage.Controller]));
        var loaded = other.Load(save, [stage.Controller]).Single();
        Check.Equal((loaded.State, loaded.UserData, loaded.GetStatus().Time), ("run", 7ul, stage.Animator.GetStatus().Time));
        Check.Equal(other.Load(stage.Animator.Save(), [stage.Controller]).Single().State, "run");
    }

    [Test]
    public static void ASteadyFrameAllocatesNothing()
    {
        using var stage = new Stage("hero.toml");
        using var walker = Controller.Load(Fixtures.Sample("mannequin.toml"));
        using var glow = Fixtures.Document(EventTests.Glow);
        using var snapshot = new Snapshot();
        var (world, hero, mannequin) = (stage.World, stage.Animator, stage.World.CreateAnimator(walker));
        var (pose, sprites, seen) = (new Matrix4x4[64], new Sprite[1], 0.0);
        var lamp = world.CreateAnimator(glow);
        lamp.Play("glow", new PlayOptions { Mode = PlayMode.Loop }).WhenEnded();
        lamp.Bind("energy", value => seen += value.AsFloat());
        world.EventRaised += _ => seen++;
        hero.EventRaised += _ => seen++;
        Check.AllocatesNothing(() =>
        {
            hero.SetFloat("vx", world.Tick % 50 < 25 ? 3 : 0);
            lamp.Play("glow");
            world.TakeSnapshot(snapshot);
            world.Update(1 / 60.0);
            world.RestoreSnapshot(snapshot);
            world.Update(1 / 60.0);
            seen += world.Events.Length + world.GetSprites().Length + world.GetChangedSprites().Length + world.GetHitboxes().Length;
            seen += hero.GetSprites(ref sprites).Length + hero.GetSprites(sprites).Length + hero.GetStatus().Frame + mannequin.GetPose(pose).Length;
            seen += mannequin.RootMotion.Translation.Z + mannequin.GetSocket("head").M11 + (hero.GetHitbox("hurtbox")?.Rect.X ?? 0);
        });
        Check.That(seen > 0);
    }
}
