using System.Numerics;

namespace Kineo.Tests;

/// <summary>Sprites, hitboxes, facings, equipment, effects and sprite files read as the art has them.</summary>
internal static class SpriteTests
{
    [Test]
    public static void APlayedNameFollowsTheFacingAndCanBeAwaited()
    {
        using var stage = new Stage(Fixtures.Document("source = 'topdown.aseprite'\nfacing.ways = 8"));
        Check.That(stage.Animator.HasClip("walk") && !stage.Animator.HasClip("swim") && !stage.Animator.TryPlay("swim"));
        var ended = stage.Animator.PlayAsync("walk");
        stage.Animator.SetFacing(Facing.Up);
        stage.Animator.HitStop(60);
        stage.Animator.EndHitStop();
        stage.Step(10);
        Check.Equal((stage.Animator.GetStatus().Clip, ended.IsCompleted && ended.Result == Ending.Finished), (new Name("walk_up"), true));
    }

    [Test]
    public static void AFlashIsMixedIntoAFramesPixels()
    {
        byte[] covered = [128, 128, 128, 200];
        Engines.Pixels.Cover(covered, new(1, 0.5f, 1, 1), new(1, 0, 0, 0.5f));
        Engines.Pixels.Premultiply(covered, isSrgb: false);
        Check.Sequence(covered, new byte[] { 151, 25, 50, 200 });
    }

    [Test]
    public static void ASpriteCarriesItsLook()
    {
        using var stage = new Stage("hero.toml");
        var (animator, tint) = (stage.Animator, new Vector4(1, 0.5f, 0.25f, 0.75f));
        animator.SetTint(tint);
        animator.SetDepth(3);
        animator.SetFlips(Flips.Y);
        animator.Flash(new Vector4(1, 0, 0, 0.5f), 1);
        animator.Squash(new Vector2(2, 0.5f), 1);
        animator.HitStop(0.25);
        stage.Step(0);
        var sprite = stage.World.GetChangedSprites()[0];
        Check.Equal((sprite.Tint, sprite.Depth, sprite.Flips, sprite.Flash, sprite.Scale), (tint, 3f, Flips.Y, new Vector4(1, 0, 0, 0.5f), new Vector2(2, 0.5f)));
        Check.Equal((sprite.Animator, sprite.UserData, sprite.Layer, sprite.Count, animator.HitStopLeft), (animator, 7ul, "base", 1, 0.25));
        Batch.SetTint([animator], [Vector4.One]);
        Batch.SetDepth([animator], [1]);
        Batch.SetFlips([animator], [Flips.X]);
        Check.Equal((animator.Tint, animator.Depth, animator.Flips), (Vector4.One, 1f, Flips.X));
    }

    [Test]
    public static void AHitboxIsThereOnlyInItsWindowAndIsMirrored()
    {
        using var stage = new Stage("hero.toml");
        Check.That(stage.Animator.GetHitbox("hitbox") is null);
        stage.Animator.ForceState("attack");
        stage.Animator.Seek(3, SeekUnit.Frame);
        stage.Step(0);
        var right = stage.Animator.GetHitbox("hitbox")!.Value.Rect;
        stage.Animator.SetFlips(Flips.X);
        Check.That(right.Width > 0 && stage.Animator.GetHitbox("hitbox")!.Value.Rect.Right == -right.Left);
        var names = stage.Animator.GetHitboxes(new Hitbox[4]).ToArray().Select(box => box.Name.ToString());
        Check.Sequence(names.Order(), ["hitbox", "hurtbox", "pivot"]);
        Check.Equal(stage.World.GetHitboxes().Length, 3);
    }

    [Test]
    public static void AnAnimatorTurns()
    {
        using var stage = new Stage("topdown.toml");
        Check.Equal(After(() => stage.Animator.SetFacing(Facing.UpLeft)), Facing.UpLeft);
        Check.Equal(After(() => stage.Animator.Face(new Vector2(1, 1))), Facing.DownRight);
        Check.Equal(After(() => Batch.Face([stage.Animator], [-Vector2.UnitX])), Facing.Left);
        var left = stage.Controller.GetFacings().Single(it => it.Name == "walk" && it.Facing == Facing.Left);
        Check.Equal((left.Clip, left.IsMirrored), ("walk_right", true));

        Facing After(Action turn)
        {
            turn();
            stage.Step(0);
            return stage.Animator.Facing;
        }
    }

    [Test]
    public static void EquipmentIsWornAndStyled()
    {
        using var stage = new Stage("topdown.toml");
        using var art = Controller.Load(Fixtures.Sample("hat.aseprite"));
        var animator = stage.Animator;
        Check.That(stage.Controller.GetEquipment().Contains("spear") && animator.GetSpriteLayers().Contains("head"));
        animator.AddEquipment("cap", art);
        animator.Equip("head", "cap");
        animator.Unequip("weapon");
        var style = animator.GetLayerStyle("head") with { Order = -5, Blend = BlendMode.Additive, Offset = Vector2.One };
        animator.SetLayerStyle("head", style);
        Check.Equal((animator.GetEquipped("head"), animator.GetEquipped("weapon").IsNone, animator.GetLayerStyle("head")), ("cap", true, style));
        Sprite[] buffer = [];
        var sprites = animator.GetSprites(ref buffer);
        Check.Equal((sprites.Length, sprites[0].Layer, sprites[0].Blend, sprites[1].Index), (2, "head", BlendMode.Additive, 1));
    }

    [Test]
    public static void TraumaShakesTheCamera()
    {
        using var world = new World();
        world.SetShakeOptions(offset: new Vector2(0, 100), angle: 0, duration: 2, seed: 5);
        world.AddTrauma(1);
        world.Update(0.5);
        Check.That(world.Shake is { Trauma: 0.75f, Angle: 0, Offset: { X: 0, Y: not 0 } });
    }

    [Test]
    public static void ASheetLastsAsLongAsItIsUsed()
    {
        var controller = Fixtures.TrimmedSheet();
        var (sheet, region) = (controller.GetSheets().Single(), controller.GetRegion("b"));
        Check.That(sheet.GetPages() is [{ Width: 5, Height: 3, HasPixels: true }]);
        Check.Sequence<byte>(sheet.GetPixels(0, premultiplied: false)[..4], [40, 0, 0, 255]);
        Check.Equal((sheet.GetPath(0), region.Sheet, region.IsRotated, region.Pivot, region.Canvas), ("page.png", sheet, true, new Vector2(3, 5), new Vector2(6, 5)));
        Check.That(sheet.Exists);
        controller.Dispose();
        Check.That(!sheet.Exists);
    }

    [Test]
    public static void ASpriteFileIsRead()
    {
        using var file = SpriteFile.Load(Fixtures.Sample("hero.aseprite"));
        using var controller = Controller.Load(Fixtures.Sample("hero.toml"));
        using var same = controller.OpenSpriteFiles().Single();
        var (frames, run) = (file.GetFrames(), file.GetTags().Single(tag => tag.Name == "run"));
        Check.Equal((same.Name, same.Width, same.Height), ("hero", file.Width, file.Height));
        Check.Near(frames[run.First..(run.Last + 1)].Sum(frame => frame.Duration), controller.GetClips().Single(clip => clip.Name == "run").Duration);
        Check.Equal((file.GetRegion("1").Source, frames[1].Region.Sheet), (frames[1].Region.Source, file.Sheet));
        Check.That(file.GetSlices(0).Any(slice => slice.Name == "hurtbox" && slice.Rect.Width > 0 && slice.Center is null));
        Check.That(file.GetWarnings() is [] && file.GetTagProperties(0) is [] && file.GetSliceProperties(0) is []);
        Check.Throws<KineoException>(() => file.GetTagProperties(999));
    }
}
