using System.Numerics;

namespace Kineo.Tests;

/// <summary>Baked files, one atlas, the engine's own models and the hooks.</summary>
internal static class ShippingTests
{
    [Test]
    public static void ControllersAreBakedAndShareAnAtlas()
    {
        using var hero = Controller.Load(Fixtures.Sample("hero.toml"));
        using var dust = Controller.Load(Fixtures.Sample("dust.toml"));
        byte[] baked = Controller.Bake([hero, dust], new BakeOptions { AtlasPageSize = 2048 });
        var options = new LoadOptions { Files = new Dictionary<string, byte[]> { ["game.knb"] = baked } };
        using var chosen = Controller.Load("game.knb", options with { Controller = "dust" });
        Check.Equal((chosen.Hash, chosen.ReloadIfChanged()), (dust.Hash, false));
        var all = Controller.LoadAll("game.knb", options);
        Check.Equal(all.SelectMany(it => it.GetSheets()).Distinct().Single(), chosen.GetSheets().Single());
        Array.ForEach(all, it => it.Dispose());

        Controller.ShareAtlas([hero, dust]);
        Check.Equal(hero.GetSheets().Single(), dust.GetSheets().Single());
        Check.That(dust.GetMemory().Images > 10_000);
    }

    [Test]
    public static void AnEnginesOwnClipPlaysInItsOwnAxes()
    {
        var axes = new Axes(Axis.Z, Axis.X, LeftHanded: true, UnitsPerMetre: 100);
        using var walk = Clip.Create("walk", 1).AddEvent("step", 0.25)
            .SetJointTrack("root", JointPart.Translation, [new(0, Vector3.Zero), new(1, new Vector3(200, 0, 0))])
            .SetMorphTrack("smile", [new(0, 0f), new(1, 1f)]);
        var up = Transform.Identity with { Translation = new Vector3(0, 0, 90) };
        byte[] model = ModelAsset.Write([new("hips", 1, up), new("root", -1, Transform.Identity)], [walk], [new("smile", 0)], "root", axes);
        using var controller = Fixtures.Bare("engine.knm", model);
        using var world = new World(axes);
        var animator = world.CreateAnimator(controller);
        animator.Play("walk");
        world.Update(0.5);
        Check.That(Vector3.Distance(animator.RootMotion.Translation, new Vector3(100, 0, 0)) < 0.01f);
        Check.That(Vector3.Distance(animator.GetSocket("hips").Translation, up.Translation) < 0.01f);
        Check.That(world.Events.ToArray().Any(it => it.Name == "step"));
    }

    [Test]
    public static void AProfilerHearsAnUpdate()
    {
        using var world = new World();
        var heard = new Zones();
        Library.SetProfiler(heard);
        world.Update(0);
        Library.SetProfiler(null);
        world.Update(0);
        Check.Sequence(heard, ["kineo update", "7"]);
        Check.Throws<KineoException>(() => Library.SetAllocator(1, 1), "before any other call");
    }

    private sealed class Zones : List<string>, IProfiler
    {
        public ulong BeginZone(string zone)
        {
            Add(zone);
            return 7;
        }

        public void EndZone(ulong token) => Add($"{token}");
    }
}
