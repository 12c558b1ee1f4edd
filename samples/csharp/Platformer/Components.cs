using Kineo;
using Microsoft.Xna.Framework;

namespace Samples;

/// <summary>Where an entity is, by its feet.</summary>
internal struct Body
{
    public Vector2 Position;
    public Vector2 Velocity;
    public bool IsGrounded;
}

/// <summary>An entity that can hit and be hit. Dust has no such component.</summary>
internal struct Fighter
{
    public bool IsPresent;
    public int Health;
    public bool HasStruck;
}

/// <summary>
/// An array for each component, indexed by entity. An <see cref="Animator"/> is plain data, so it is a component as it is,
/// and its user data is its entity.
/// </summary>
internal sealed class Entities(World world)
{
    public const int Capacity = 64;

    public Animator[] Animators { get; } = new Animator[Capacity];

    public Body[] Bodies { get; } = new Body[Capacity];

    public Fighter[] Fighters { get; } = new Fighter[Capacity];

    /// <summary>Makes an entity, or returns -1 if there is no room.</summary>
    public int Spawn(Controller controller, Vector2 position, int health = 0)
    {
        int entity = Array.IndexOf(Animators, default);
        if (entity >= 0)
        {
            Animators[entity] = world.CreateAnimator(controller, userData: (ulong)entity);
            Bodies[entity] = new Body { Position = position, IsGrounded = true };
            Fighters[entity] = new Fighter { IsPresent = health > 0, Health = health };
        }
        return entity;
    }

    public void Despawn(int entity)
    {
        Animators[entity].Destroy();
        (Animators[entity], Fighters[entity]) = (default, default);
    }
}
