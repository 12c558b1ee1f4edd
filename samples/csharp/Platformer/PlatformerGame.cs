using Kineo;
using Kineo.MonoGame;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;
using Microsoft.Xna.Framework.Input;

namespace Samples;

internal sealed class PlatformerGame(string[] arguments) : SampleGame(arguments)
{
    private const float Zoom = 4, RunSpeed = 80;

    private static readonly Rectangle[] Platforms = [new(-4, 110, 248, 30), new(50, 80, 44, 6), new(170, 66, 50, 6)];

    private Entities entities = null!;
    private Controller dust = null!;
    private SpriteBatch batch = null!;
    private Texture2D white = null!;
    private int player;
    private bool showsHitboxes;

    protected override (Keys, int, int)[] Script { get; } =
        [(Keys.Right, 5, 98), (Keys.Space, 20, 22), (Keys.X, 121, 123), (Keys.H, 121, 135)];

    protected override void LoadContent()
    {
        (entities, dust, batch) = (new Entities(World), Load("dust.toml"), new SpriteBatch(GraphicsDevice));
        white = new Texture2D(GraphicsDevice, 1, 1);
        white.SetData([Color.White]);
        var hero = Load("hero.toml");
        player = entities.Spawn(hero, new Vector2(20, 110), health: 3);
        entities.Animators[player].SetDepth(1);
        foreach (var place in new Vector2[] { new(168, 110), new(200, 66) })
        {
            var rival = entities.Animators[entities.Spawn(hero, place, health: 3)];
            rival.SetFacing(Facing.Left);
            rival.SetTint(Color.LightSalmon);
        }
    }

    protected override void Step(GameTime time)
    {
        entities.Bodies[player].Velocity.X = Axis(Keys.Left, Keys.Right) * RunSpeed;
        if (Pressed(Keys.Space))
        {
            Systems.Jump(entities, player);
        }
        if (Pressed(Keys.X))
        {
            entities.Animators[player].SetTrigger("attack");
        }
        showsHitboxes ^= Pressed(Keys.H);

        Systems.Move(entities, Platforms, (float)time.ElapsedGameTime.TotalSeconds);
        World.Update(time);
        Systems.React(entities, World.Events, dust);
        Systems.Strike(entities, World.GetHitboxes());
    }

    protected override void Draw(GameTime gameTime)
    {
        GraphicsDevice.Clear(new Color(92, 140, 188));
        var camera = Matrix.CreateScale(Zoom) * Matrix.CreateTranslation(new Vector3(World.Shake.Offset, 0));
        batch.Begin(samplerState: SamplerState.PointClamp, transformMatrix: camera);
        foreach (var platform in Platforms)
        {
            batch.Draw(white, platform, new Color(84, 62, 56));
            batch.Draw(white, platform with { Height = 2 }, new Color(112, 176, 84));
        }
        foreach (ref readonly var sprite in World.GetSprites())
        {
            batch.Draw(sprite, entities.Bodies[sprite.UserData].Position, new DrawOptions { SnapToPixels = true });
        }
        foreach (ref readonly var box in showsHitboxes ? World.GetHitboxes() : [])
        {
            batch.Draw(white, Systems.Place(entities, box), (box.Name == "hitbox" ? Color.Red : Color.Lime) * 0.15f);
        }
        batch.End();
    }
}
