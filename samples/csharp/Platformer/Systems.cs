using Kineo;
using Kineo.MonoGame;
using Microsoft.Xna.Framework;

namespace Samples;

/// <summary>The game's rules, as functions over the components.</summary>
internal static class Systems
{
    private const float Gravity = 700, JumpSpeed = 240;

    private static readonly Name Vx = "vx", Vy = "vy", Grounded = "grounded", Dead = "dead", Hurt = "hurt";
    private static readonly Name Hitbox = "hitbox", Hurtbox = "hurtbox", Dust = "dust";

    /// <summary>Makes a fighter jump, if it is on the ground and its animator is free.</summary>
    public static void Jump(Entities entities, int entity)
    {
        if (entities.Bodies[entity].IsGrounded && !entities.Animators[entity].GetStatus().IsLocked)
        {
            entities.Bodies[entity].Velocity.Y = -JumpSpeed;
            entities.Animators[entity].SetTrigger("jump");
        }
    }

    /// <summary>Moves the fighters, and tells their animators how they are moving.</summary>
    public static void Move(Entities entities, Rectangle[] platforms, float seconds)
    {
        for (int entity = 0; entity < Entities.Capacity; entity++)
        {
            var animator = entities.Animators[entity];
            if (!entities.Fighters[entity].IsPresent || animator.HitStopLeft > 0)
            {
                continue;
            }
            ref var body = ref entities.Bodies[entity];
            float before = body.Position.Y;
            body.Velocity.X = body.IsGrounded && animator.GetStatus().IsLocked ? 0 : body.Velocity.X;
            body.Velocity.Y += Gravity * seconds;
            body.Position += body.Velocity * seconds;
            body.Position.X = Math.Clamp(body.Position.X, platforms[0].Left, platforms[0].Right);
            body.IsGrounded = false;
            foreach (var platform in platforms)
            {
                if (before <= platform.Top && body.Position.Y >= platform.Top && body.Position.X >= platform.Left && body.Position.X <= platform.Right)
                {
                    (body.Position.Y, body.Velocity.Y, body.IsGrounded) = (platform.Top, 0, true);
                }
            }
            animator.SetFloat(Vx, body.Velocity.X);
            animator.SetFloat(Vy, body.Velocity.Y);
            animator.SetBool(Grounded, body.IsGrounded);
        }
    }

    /// <summary>Answers the last update's events.</summary>
    public static void React(Entities entities, ReadOnlySpan<AnimationEvent> events, Controller dust)
    {
        foreach (ref readonly var happened in events)
        {
            int entity = (int)happened.UserData;
            switch (happened.Kind)
            {
                case EventKind.Event when happened.Name == Dust:
                    entities.Spawn(dust, entities.Bodies[entity].Position);
                    break;
                case EventKind.Begin when happened.Name == Hitbox:
                    entities.Fighters[entity].HasStruck = false;
                    break;
                case EventKind.Finished when !entities.Fighters[entity].IsPresent:
                    entities.Despawn(entity);
                    break;
            }
        }
    }

    /// <summary>Lets each swing hurt the first fighter that it touches.</summary>
    public static void Strike(Entities entities, ReadOnlySpan<Hitbox> boxes)
    {
        foreach (ref readonly var blade in boxes)
        {
            foreach (ref readonly var target in boxes)
            {
                ref var attacker = ref entities.Fighters[blade.UserData];
                if (blade.Name == Hitbox && target.Name == Hurtbox && blade.Animator != target.Animator && !attacker.HasStruck
                    && Place(entities, blade).Intersects(Place(entities, target)))
                {
                    attacker.HasStruck = true;
                    blade.Animator.HitStop(0.08);
                    target.Animator.SetTrigger(Hurt);
                    target.Animator.SetBool(Dead, --entities.Fighters[target.UserData].Health <= 0);
                }
            }
        }
    }

    public static Rectangle Place(Entities entities, in Hitbox box) => box.ToRectangle(entities.Bodies[box.UserData].Position);
}
