using System.Numerics;
using System.Reflection;

namespace Kineo.Tests;

/// <summary>A struct's initializer starts from values that work, whichever of its properties it leaves out.</summary>
internal static class DefaultsTests
{
    [Test]
    public static void AStyleThatGivesOnlyAnOrderIsVisibleAndUntinted()
    {
        using var stage = new Stage("hero.toml");
        Check.Equal(stage.Animator.GetLayerStyle(default), default);
        stage.Animator.SetLayerStyle(default, new LayerStyle { Order = 1 });
        Check.That(stage.World.GetSprites() is [{ Order: 1 } sprite] && sprite.Tint == Vector4.One);
        stage.Animator.SetLayerStyle(default, new LayerStyle { IsVisible = false });
        Check.That(stage.World.GetSprites().IsEmpty);
    }

    [Test]
    public static void OtherInitializersLeaveNoZerosThatDoHarm()
    {
        var moved = new Transform { Translation = Vector3.UnitX };
        Check.Equal(moved.ToMatrix(), Matrix4x4.CreateTranslation(Vector3.UnitX));
        Check.Equal(default(RootMotion).ApplyTo(moved), moved);
        Check.Equal(new HostNode { Name = "root" }, new HostNode("root", -1, Transform.Identity));
        using var world = new World(new Axes { UnitsPerMetre = 100 });
        using var clip = Clip.CreateGrid("a", new FrameGrid { Width = 8, Height = 8, Count = 2 });
        Check.Equal(clip.Info.Grid, new FrameGrid(8, 8, 2));
    }

    [Test]
    public static void EveryStructWithAnInitializerHasBeenLookedAt()
    {
        string[] zerosAreRight = ["HostMorph", "Key", "Matrix3x4", "Name", "ParameterChange", "Sheet", "VertexJoints", "WarpTarget"];
        const BindingFlags Hidden = BindingFlags.Instance | BindingFlags.NonPublic;
        var unknown = typeof(World).Assembly.GetExportedTypes()
            .Where(type => type.IsValueType && type.GetProperties().Any(property => property.SetMethod is { IsPublic: true }))
            .Where(type => type.GetConstructor([]) is null && !type.GetFields(Hidden).Any(field => Nullable.GetUnderlyingType(field.FieldType) is not null));
        Check.Sequence(unknown.Select(type => type.Name).Except(zerosAreRight), []);
    }

    [Test]
    public static void AMatrixComesApartIntoTheTransformThatMakesIt()
    {
        var turn = Quaternion.CreateFromYawPitchRoll(1, 2, 3);
        foreach (var scale in new Vector3[] { Vector3.One, new(1, -2, 3), new(-1, -1, 0.01f) })
        {
            var matrix = new Transform(new Vector3(4, 5, 6), turn, scale).ToMatrix();
            Check.Close(Transform.FromMatrix(matrix).ToMatrix(), matrix);
        }
        Check.Equal(Transform.FromMatrix(Matrix4x4.CreateScale(0)), new Transform { Scale = default });
    }
}
