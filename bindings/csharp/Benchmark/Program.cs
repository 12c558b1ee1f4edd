// The frame of benches/csharp_peer.cpp, from C#. With the argument `bytes` it prints the bytes that a frame allocates,
// with `literal` or `name` the nanoseconds for one call that is given that, and otherwise those for each sprite in the quickest frame.
using System.Diagnostics;
using System.Globalization;
using Kineo;

const int Sprites = 100_000, Groups = 10, WarmUp = 40, Frames = 40, CallCount = 10_000;

using var world = new World();
using var controller = Controller.Load("samples/assets/hero.toml");
Animator[] animators = [.. Enumerable.Range(0, Sprites).Select(_ => world.CreateAnimator(controller))];
Name vx = "vx";
long sum = 0, quickest = long.MaxValue, allocated = 0;

if (args is ["literal" or "name"])
{
    for (var all = Stopwatch.StartNew(); all.ElapsedMilliseconds < 1000;)
    {
        long start = Stopwatch.GetTimestamp();
        Calls(animators[0], args[0] == "name" ? vx : default(Name?));
        quickest = Math.Min(quickest, Stopwatch.GetTimestamp() - start);
    }
    Console.WriteLine((quickest * 1e9 / Stopwatch.Frequency / CallCount).ToString(CultureInfo.InvariantCulture));
    return 0;
}

for (int frame = 0; frame < WarmUp + Frames; frame++)
{
    long bytes = GC.GetAllocatedBytesForCurrentThread(), start = Stopwatch.GetTimestamp();
    sum += Frame(world, animators, vx, frame);
    if (frame >= WarmUp)
    {
        quickest = Math.Min(quickest, Stopwatch.GetTimestamp() - start);
        allocated += GC.GetAllocatedBytesForCurrentThread() - bytes;
    }
}
double figure = args is ["bytes"] ? (double)allocated / Frames : quickest * 1e9 / Stopwatch.Frequency / Sprites;
Console.WriteLine(figure.ToString(CultureInfo.InvariantCulture));
return sum > 0 ? 0 : 1;

static void Calls(Animator animator, Name? name)
{
    for (int count = 0; count < CallCount && name is null; count++)
    {
        animator.SetFloat("vx", 3);
    }
    for (int count = 0; count < CallCount && name is { } kept; count++)
    {
        animator.SetFloat(kept, 3);
    }
}

static long Frame(World world, Animator[] animators, Name vx, int frame)
{
    for (int index = frame % Groups; index < Sprites; index += Groups)
    {
        animators[index].SetFloat(vx, frame / Groups % 2 * 3);
    }
    world.Update(1 / 60.0);
    long sum = 0;
    foreach (ref readonly var happened in world.Events)
    {
        sum += (long)happened.Kind;
    }
    foreach (ref readonly var sprite in world.GetSprites())
    {
        sum += sprite.Source.X;
    }
    return sum;
}
