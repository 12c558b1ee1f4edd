using System.Numerics;
using System.Reflection;
using System.Reflection.Emit;

namespace Kineo.Tests;

/// <summary>The build turns each <c>KineoController</c> of this project into a type, and a literal names what any other string does.</summary>
internal static class TypedTests
{
    [Test]
    public static void TheManualsExampleRuns()
    {
        using var stage = new Stage("hero.toml");
        var (world, controller) = (stage.World, stage.Controller);

        var hero = new Hero(world.CreateAnimator(controller));
        hero.Vx = 3;
        hero.Attack();
        world.Update(0.1);
        bool isAttacking = hero.Animator.State == Hero.States.Attack;

        Check.That(isAttacking && hero is { Vx: 3, Grounded: true });
        Check.Equal((Hero.Events.Step, Hero.Hitboxes.Hurtbox, Hero.Windows.Cancel), ("step", "hurtbox", "cancel"));
        Check.AllocatesNothing(() => hero.Vx += 1);
    }

    [Test]
    public static void OddNamesCompileAndKeepTheirText()
    {
        using var stage = new Stage(Controller.Load(Places.Repository("tests/documents/odd_names.toml")));
        Odd[] all = [new Odd(stage.Animator) { Animator_2 = 2, Odd_2 = false, Parameters_2 = "other", Equals_2 = Vector2.One }];
        all[0].Animator_2++;
        all[0].Class();
        Check.Equal((stage.Animator.GetParameter("animator"), all[0].Parameters_2), (3f, "other"));
        var constants = typeof(Odd.States).GetFields().Select(field => $"{field.GetValue(null)}");
        Check.Sequence(constants.Order(), [.. stage.Controller.GetStates().Select(state => $"{state.Name}").Order()]);
    }

    [Test]
    public static void ManyLiteralsAndOtherStringsGiveTheirOwnNames()
    {
        // More literals than are kept, and so some that share a slot.
        var module = AssemblyBuilder.DefineDynamicAssembly(new("Literals"), AssemblyBuilderAccess.Run).DefineDynamicModule("Literals");
        var code = module.DefineGlobalMethod("Each", MethodAttributes.Public | MethodAttributes.Static, null, [typeof(List<string>)]).GetILGenerator();
        for (int number = 0; number < 6000; number++)
        {
            code.Emit(OpCodes.Ldarg_0);
            code.Emit(OpCodes.Ldstr, $"name {number}");
            code.Emit(OpCodes.Call, typeof(List<string>).GetMethod("Add")!);
        }
        code.Emit(OpCodes.Ret);
        module.CreateGlobalFunctions();
        List<string> texts = ["", "é"];
        module.GetMethod("Each")!.Invoke(null, [texts]);
        Check.Equal(GC.GetGeneration(texts[^1]), int.MaxValue);
        for (int round = 0; round < 2; round++)
        {
            Check.That(texts.All(text => (Name)text == Name.HashOnly(text) && new Name(new string(text)) == text));
            GC.Collect();
        }
        Check.AllocatesNothing(() => Check.That((Name)"walk" != "run"));
    }
}
