namespace Kineo.Tests;

/// <summary>Handlers, bound setters and tasks run at the end of an update, once each, and a task always completes.</summary>
internal static class EventTests
{
    public const string Glow = """
        properties.energy = 9.0
        clips.glow = { duration = 1, properties.energy.keys = [{ time = 0, value = 0 }, { time = 1, value = 4 }] }
        """;

    [Test]
    public static void HandlersGetTheEventsOfTheSpan()
    {
        using var stage = new Stage("hero.toml");
        var (all, own) = (new List<string>(), new List<AnimationEvent>());
        stage.World.CreateAnimator(stage.Controller);
        stage.World.EventRaised += happened => all.Add(happened.ToString());
        stage.Animator.EventRaised += own.Add;
        Check.Sequence(stage.Step(0), [.. all]);
        Check.That(all.Count == 2 && own is [{ Kind: EventKind.Enter, UserData: 7 }] && own[0].Animator == stage.Animator);
        stage.World.IsMuted = true;
        stage.Animator.SetFrameEvents(true);
        Check.That(stage.Step(1).Contains("FrameBegin idle 1") && all.Count == 2 && own.Count == 1);
        stage.World.IsMuted = false;
        stage.Animator.EventRaised -= own.Add;
        stage.Step(1);
        Check.That(all.Count > 2 && own.Count == 1);
    }

    [Test]
    public static void AnAnimatorDestroyedByItsHandlerStillReportsItsWindowsEnd()
    {
        using var stage = new Stage("hero.toml");
        var seen = new List<string>();
        stage.Animator.EventRaised += happened =>
        {
            seen.Add(happened.ToString());
            if (happened.Kind == EventKind.Begin)
            {
                stage.Animator.Destroy();
            }
        };
        stage.Animator.SetTrigger("attack");
        while (stage.Animator.Exists)
        {
            stage.Step(0.01);
        }
        stage.Step(0);
        Check.That(seen.Contains("End hitbox"));
    }

    [Test]
    public static void AHandlerCannotUpdateButCanDispose()
    {
        using var stage = new Stage("hero.toml");
        stage.World.CreateAnimator(stage.Controller);
        stage.World.EventRaised += _ =>
        {
            Check.Throws<InvalidOperationException>(() => stage.World.Update(0), "handlers");
            stage.World.Dispose();
        };
        stage.World.Update(0);
        Check.That(stage.World.IsDisposed);
    }

    [Test]
    public static void ATaskCompletesOnTheUpdatingThreadWhenItsClipEnds()
    {
        using var stage = new Stage("hero.aseprite");
        var script = Script();
        stage.Step(0.01);
        Check.That(!script.IsCompleted);
        stage.Step(5);
        Check.That(!script.IsCompleted && stage.Animator.IsPlaying("land"));
        stage.Step(5);
        Check.That(script.IsCompletedSuccessfully);

        async Task Script()
        {
            Check.Equal(await stage.Animator.PlayAsync("attack"), Ending.Finished);
            Check.Equal(await stage.Animator.PlayAsync("land", new PlayOptions { Mode = PlayMode.Once }), Ending.Finished);
        }
    }

    [Test]
    public static void AnInterruptionEndsOnlyTheTasksThatCameBeforeIt()
    {
        using var stage = new Stage("hero.aseprite");
        var first = stage.Animator.PlayAsync("attack");
        stage.Animator.Play("idle");
        var second = stage.Animator.PlayAsync("attack");
        stage.Step(0.01);
        Check.Equal((Ended(first), Ended(second)), (Ending.Interrupted, null));
        var third = stage.Animator.PlayAsync("attack");
        stage.Step(5);
        Check.Equal((Ended(second), Ended(third)), (Ending.Interrupted, Ending.Finished));
        Check.Equal(Ended(stage.Animator.GetPlayback("attack").WhenEnded()), Ending.Finished);
    }

    [Test]
    public static void ATaskWaitsForAState()
    {
        using var stage = new Stage("hero.toml");
        stage.Step(0);
        var idle = stage.Animator.WhenStateEnds();
        stage.Animator.ForceState("attack");
        var attack = stage.Animator.WhenStateEnds();
        stage.Step(0.01);
        Check.Equal((Ended(idle), Ended(attack)), (Ending.Interrupted, null));
        stage.Step(5);
        Check.Equal(Ended(attack), Ending.Finished);
    }

    [Test]
    public static void AClipsTaskEndsOnALayerThatIsOff()
    {
        using var stage = new Stage(Fixtures.Document("clips.a.duration = 1\nstates.a = {}\nlayers.off.enabled = false"));
        foreach (var mode in new[] { PlayMode.Hold, PlayMode.Once })
        {
            var task = stage.Animator.PlayAsync("a", new PlayOptions { Mode = mode }, "off");
            stage.Step(0.5);
            Check.Equal(Ended(task), null);
            stage.Step(1);
            Check.Equal(Ended(task), Ending.Finished, $"{mode}");
        }
        foreach (bool stopped in new[] { false, true })
        {
            var playback = stage.Animator.Play("a", new PlayOptions { Mode = PlayMode.Once }, "off");
            if (stopped)
            {
                playback.Stop();
            }
            var task = playback.WhenEnded();
            playback.Remove();
            stage.Step(2);
            Check.Equal(Ended(task), Ending.Interrupted, $"stopped: {stopped}");
        }
    }

    [Test]
    public static void AStatesTaskEndsOnALayerThatIsOff()
    {
        using var stage = new Stage(Fixtures.Document("""
            clips.a.duration = 1
            states.a = {}
            layers.off = { enabled = false, states.a.loop = false }
            """));
        stage.Step(0.5);
        var restarted = stage.Animator.WhenStateEnds("off");
        stage.Animator.ForceState("a", layer: "off");
        var held = stage.Animator.WhenStateEnds("off");
        stage.Step(0.25);
        Check.Equal((Ended(restarted), Ended(held)), (Ending.Interrupted, null));
        stage.Step(1);
        Check.Equal(Ended(held), Ending.Finished);
    }

    [Test]
    public static void AStateThatMovesOnByItselfHasFinishedOnASilentLayer()
    {
        foreach (string silence in new[] { "enabled = false", "weight = 0" })
        {
            using var stage = new Stage(Fixtures.Document($$"""
                clips = { a.duration = 1, b.duration = 1 }
                states.a = {}
                layers.off = { {{silence}}, states = { a = { loop = false, then = "b" }, b = {} } }
                layers.free = { {{silence}} }
                """));
            stage.Step(0.5);
            var state = stage.Animator.WhenStateEnds("off");
            var clip = stage.Animator.PlayAsync("a", new PlayOptions { Mode = PlayMode.Once }, "free");
            stage.Step(1.25);
            Check.Equal((Ended(state), Ended(clip)), (Ending.Finished, Ending.Finished), silence);
        }
    }

    [Test]
    public static void ATaskEndsWhenWhatItWaitsForGoes()
    {
        using var stage = new Stage("hero.aseprite");
        using var snapshot = new Snapshot();
        stage.World.TakeSnapshot(snapshot);
        var rolledBack = stage.Animator.PlayAsync("attack");
        stage.World.RestoreSnapshot(snapshot);
        Check.Equal(Ended(rolledBack), Ending.Interrupted);
        var destroyed = stage.Animator.PlayAsync("attack");
        stage.Animator.Destroy();
        stage.Step(0);
        Check.Equal(Ended(destroyed), Ending.Interrupted);
        var disposed = stage.World.CreateAnimator(stage.Controller).PlayAsync("attack");
        stage.World.Dispose();
        Check.Equal(Ended(disposed), Ending.Interrupted);
    }

    [Test]
    public static void AHandleThatIsIssuedAgainHasNoOldHandlers()
    {
        using var stage = new Stage("hero.toml");
        using var snapshot = new Snapshot();
        stage.World.TakeSnapshot(snapshot);
        var (voided, calls) = (stage.World.CreateAnimator(stage.Controller), 0);
        voided.EventRaised += _ => calls++;
        stage.World.RestoreSnapshot(snapshot);
        Check.Equal(stage.World.CreateAnimator(stage.Controller), voided);
        stage.Step(0);
        Check.Equal(calls, 0);
    }

    [Test]
    public static void ASetterFollowsItsPropertyThroughUpdatesAndRestores()
    {
        using var stage = new Stage(Fixtures.Document(Glow), interpolation: true);
        using var snapshot = new Snapshot();
        var values = new List<float>();
        stage.Animator.Bind("energy", value => values.Add(value.AsFloat()));
        stage.World.TakeSnapshot(snapshot);
        stage.Animator.Play("glow");
        stage.Step(0.25);
        stage.Step(0.5);
        Check.Equal(stage.Animator.GetChangedProperties(new PropertyValue[1])[0].Path, "energy");
        Check.Equal(Batch.GetProperties([stage.Animator], new PropertyValue[1], between: 0.5f)[0].Value, 2f);
        stage.Step(0);
        stage.World.RestoreSnapshot(snapshot);
        stage.Animator.Unbind("energy");
        stage.Animator.Play("glow");
        stage.Step(0.5);
        Check.Sequence(values, [9, 1, 3, 9]);
        Check.Throws<KineoException>(() => stage.Animator.Bind("enrgy", _ => { }), "energy");
    }

    [Test]
    public static void AnAnimatorThatARestoreBringsBackHasItsHandlersAndSetters()
    {
        using var stage = new Stage(Fixtures.Document(Glow));
        using var snapshot = new Snapshot();
        var (energy, events) = (0f, 0);
        stage.Animator.Bind("energy", value => energy = value.AsFloat());
        stage.Animator.EventRaised += happened => events += happened.Kind == EventKind.Interrupted ? 1 : 0;
        stage.Animator.Play("glow");
        Check.AllocatesNothing(() => stage.World.TakeSnapshot(snapshot));
        stage.Animator.Destroy();
        stage.Step(0.1);
        stage.World.RestoreSnapshot(snapshot);
        stage.Step(0.25);
        Check.Equal(energy, 1);
        events = 0;
        stage.Animator.GetPlayback("glow").Stop();
        stage.Step(0);
        Check.Equal(events, 1);
    }

    private static Ending? Ended(Task<Ending> task) => task.IsCompleted ? task.Result : null;
}
