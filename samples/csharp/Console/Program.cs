using Kineo;

using var world = new World();
using var controller = Controller.Load(Path.Combine(AppContext.BaseDirectory, "Content/hero.toml"));
Animator hero = world.CreateAnimator(controller);
hero.EventRaised += happened => Console.WriteLine($"  {happened}");

hero.SetFloat("vx", 3);
for (int tick = 0; tick < 10; tick++)
{
    if (tick == 3)
    {
        hero.SetTrigger("attack");
    }
    world.Update(0.1);
    Console.WriteLine($"{hero.State}: draw {world.GetSprites()[0].Source}");
}
