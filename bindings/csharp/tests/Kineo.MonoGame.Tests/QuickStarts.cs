// The quick starts of docs/monogame.md.
using Kineo;
using Kineo.MonoGame;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace QuickStarts;

sealed class SpriteGame : Game
{
    readonly World world = new();
    Animator hero;
    SpriteBatch batch = null!;

    public SpriteGame()
    {
        _ = new GraphicsDeviceManager(this);
        Content.RootDirectory = "Content";
    }

    protected override void LoadContent()
    {
        batch = new SpriteBatch(GraphicsDevice);
        hero = world.CreateAnimator(Content.LoadController("hero.toml"));
    }

    protected override void Update(GameTime time)
    {
        hero.SetFloat("vx", 3);
        world.Update(time);
    }

    protected override void Draw(GameTime time)
    {
        GraphicsDevice.Clear(Color.CornflowerBlue);
        batch.Begin(samplerState: SamplerState.PointClamp);
        batch.Draw(hero, new Vector2(400, 300), new DrawOptions { Scale = new Vector2(4) });
        batch.End();
    }
}

sealed class ModelGame : Game
{
    readonly World world = new();
    Animator walker;
    SkinnedModel model = null!;

    public ModelGame()
    {
        _ = new GraphicsDeviceManager(this);
        Content.RootDirectory = "Content";
    }

    protected override void LoadContent()
    {
        var controller = Content.LoadController("mannequin.toml");
        model = new SkinnedModel(GraphicsDevice, controller);
        walker = world.CreateAnimator(controller);
        walker.SetFloat("velocity_z", 1.4f);
    }

    protected override void Update(GameTime time) => world.Update(time);

    protected override void Draw(GameTime time)
    {
        GraphicsDevice.Clear(Color.CornflowerBlue);
        var view = Matrix.CreateLookAt(new Vector3(2, 1.5f, 3), Vector3.Up, Vector3.Up);
        var projection = Matrix.CreatePerspectiveFieldOfView(0.8f, GraphicsDevice.Viewport.AspectRatio, 0.1f, 100);
        model.Draw(walker, Matrix.Identity, view, projection);
    }
}
