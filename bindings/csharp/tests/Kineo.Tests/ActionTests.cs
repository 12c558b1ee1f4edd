using System.Numerics;

namespace Kineo.Tests;

/// <summary>Actions can be awaited, each for itself, and they, packets, the rig and matching allocate nothing in a frame.</summary>
internal static class ActionTests
{
    private const string Vaulter = """
        source = "mannequin.glb"
        root_motion.joint = "root"
        states.idle = {}
        clips.jump.windows = [{ name = "ledge", fractions = [0.1, 0.5], warp = true }]
        """;

    [Test]
    public static void TheManualsVaultLandsAndGivesControlBack()
    {
        using var stage = new Stage(Fixtures.Document(Vaulter));
        var (hasControl, ledge) = (true, new Vector3(1, 1, 2));
        stage.Animator.AddLayer("action");
        var task = Vault(stage.Animator, ledge);
        Check.That(!hasControl && stage.Animator.IsSteered);
        stage.Step(stage.Animator.GetClip("jump").Duration / 2);
        Check.Close(stage.Animator.Transform.Translation, ledge, 1e-3);
        while (!stage.Step(0.01).Contains("BlendOut jump"))
        {
            Check.That(!hasControl);
        }
        var playback = stage.Animator.GetPlayback("jump", "action");
        Check.That(hasControl && task.IsCompletedSuccessfully && playback.WhenBlendsOut().IsCompleted && !playback.WhenEnded().IsCompleted);

        async Task Vault(Animator hero, Vector3 ledge)
        {
            hero.SetWarpTarget("ledge", new WarpTarget { Position = ledge });
            var vault = hero.Play("jump", new PlayOptions { Fade = 0.1, FadeOut = 0.25 }, layer: "action");
            hasControl = false;
            await vault.WhenBlendsOut();
            hasControl = true;
        }
    }

    [Test]
    public static void EachQueuedPlayOfOneClipEndsItsOwnTask()
    {
        foreach (string layer in new[] { "on", "off" })
        {
            using var stage = new Stage(Fixtures.Document("clips.a.duration = 1\nstates.a = {}\nlayers = { on = {}, off.enabled = false }"));
            var queued = new PlayOptions { Queue = true, FadeOut = 0 };
            stage.Animator.Play("a", queued, layer);
            Task<Ending>[] tasks = [.. Enumerable.Range(0, 3).Select(_ => stage.Animator.PlayAsync("a", queued, layer))];
            stage.Step(1.5);
            Check.Sequence(tasks.Select(Ended), [null, null, null]);
            stage.Step(1);
            Check.Sequence(tasks.Select(Ended), [Ending.Finished, null, null]);
            stage.Animator.ClearLayer(layer);
            stage.Step(0);
            Check.Sequence(tasks.Select(Ended), [Ending.Finished, Ending.Interrupted, Ending.Interrupted]);
        }
    }

    [Test]
    public static void AnAliasHasItsOwnPlaybackAndARemovedLayerEndsItsTasks()
    {
        using var stage = new Stage(Fixtures.Document("clips.a.duration = 1\nstates.a = {}"));
        var both = new PlayOptions { Blending = Blending.Linear, FadeOut = 0 };
        stage.Animator.AddLayer("action");
        var first = stage.Animator.PlayAsync("a", both, "action");
        stage.Step(0.5);
        var second = stage.Animator.Play("a", both with { Alias = "again" }, "action");
        var task = second.WhenEnded();
        stage.Step(0.75);
        Check.Equal((Ended(first), Ended(task), second.Info.Time), (Ending.Finished, null, 0.75));
        stage.Animator.RemoveLayer("action");
        stage.Step(0);
        Check.Equal(Ended(task), Ending.Interrupted);
    }

    [Test]
    public static void PacketsAndTheirDifferencesGoThroughSpans()
    {
        using var server = new Stage("hero.toml");
        using var client = new Stage("hero.toml");
        var (sender, follower, earlier) = (server.Animator, client.Animator, server.Animator.GetPacket());
        sender.SetFloat("vx", 3);
        Check.AllocatesNothing(() =>
        {
            server.World.Update(0.05);
            client.World.Update(0.05);

            Span<byte> room = stackalloc byte[256];
            var packet = sender.GetPacket(room);
            follower.ApplyPacket(packet, late: 0.05);

            var difference = Library.GetPacketDifference(packet, earlier, stackalloc byte[256]);
            Check.That(Library.GetPacketFromDifference(difference, earlier, stackalloc byte[256]).SequenceEqual(packet));
        });
        Check.Equal(follower.State, "run");
        Check.Equal(Check.Throws<KineoException>(() => sender.GetPacket(new byte[2])).Kind, ErrorKind.BufferTooSmall);
    }

    [Test]
    public static void ARagdollAndATargetAreInTheWorld()
    {
        using var stage = new Stage(Fixtures.Document($"{Vaulter}\nik.arm.two_bone = ['left_upper_arm', 'left_forearm', 'left_hand']"));
        var (hero, place) = (stage.Animator, new Vector3(5, 0, 0));
        var (motions, lines, grip) = (new JointMotion[100], new DebugLine[1000], new Vector3(0.3f, 1.3f, 0.2f));
        hero.SetTransform(new Transform { Translation = place });
        hero.SetIkTarget("arm", new IkTarget(place + grip).InWorld());
        Check.Close(hero.GetSocket("left_hand").Translation, grip, 1e-3);
        int hips = stage.Controller.GetJointMap(["hips"])[0];
        Check.AllocatesNothing(() =>
        {
            stage.World.Update(0.01);
            hero.StepRig(0.01);
            hero.SetRagdoll([new RagdollJoint { Joint = hips, Position = place + Vector3.UnitZ }]);
            Check.That(Vector3.Distance(hero.GetJointMotions(motions)[hips].Position, place + Vector3.UnitZ) < 1e-4 && !hero.GetDebugLines(lines).IsEmpty);
        });
    }

    [Test]
    public static void AMatchedCharacterIsSteeredByAParameter()
    {
        using var stage = new Stage("matching.toml");
        var (hero, waypoints) = (stage.Animator, new Waypoint[8]);
        hero.SetVector2("velocity", new Vector2(0, 1.4f));
        Check.AllocatesNothing(() =>
        {
            stage.World.Update(1 / 60.0);
            Check.That(hero.GetMatchStatus().IsActive && !hero.GetMatchTrajectory(waypoints).IsEmpty);
        });
        Check.That(hero.IsSteered);
        Check.Near(hero.Transform.Translation.Z, 1.4 * stage.World.Time, 1);
    }

    private static Ending? Ended(Task<Ending> task) => task.IsCompleted ? task.Result : null;
}
