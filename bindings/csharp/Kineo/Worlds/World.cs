using System.Collections.Concurrent;

namespace Kineo;

/// <summary>
/// Holds animators, and updates them together. It lives until it is disposed, since an <see cref="Animator"/> is only a number.
/// Any thread may use its animators. Its own members and the spans that it lends are for one thread at a time.
/// </summary>
public sealed unsafe partial class World : IDisposable
{
    private static readonly ConcurrentDictionary<ulong, World> Live = new();

    private readonly KnWorld handle;
    private AnimationEvent[] events = [];
    private int eventCount;
    private bool eventsAreRead = true;
    private bool isUpdating;
    private double? begunStep;

    /// <summary>Makes an empty world.</summary>
    /// <param name="interpolation">Keep the update before last, so that poses and properties can be read between the two.</param>
    public World(bool interpolation = false) : this(default(Axes), interpolation) { }

    /// <summary>Makes an empty world that takes and gives all that is spatial of skeletons in the host's own axes.</summary>
    /// <param name="axes">The axes and the unit.</param>
    /// <param name="interpolation">Keep the update before last, so that poses and properties can be read between the two.</param>
    public World(Axes axes, bool interpolation = false)
    {
        KnWorldOptions options;
        KnWorld world;
        Check(kn_world_options_init(&options, (nuint)sizeof(KnWorldOptions)));
        options.flags = Flag(interpolation, KN_WORLD_INTERPOLATION);
        options.axes = axes.Raw;
        Check(kn_world_create(&options, &world));
        handle = world;
        Live[world.id] = this;
    }

    /// <summary>
    /// Raised at the end of <see cref="Update(double)"/> for each of <see cref="Events"/>. A handler may do anything but update.
    /// </summary>
    public event Action<AnimationEvent>? EventRaised;

    /// <summary>
    /// Whether the world's and its animators' <c>EventRaised</c> stay silent: set it while a rollback runs updates again.
    /// </summary>
    public bool IsMuted { get; set; }

    /// <summary>Whether the world has been disposed.</summary>
    public bool IsDisposed { get; private set; }

    /// <summary>The number of updates so far.</summary>
    public ulong Tick => Info.tick;

    /// <summary>The seconds that have passed, after the time scale and pauses.</summary>
    public double Time => Info.time;

    /// <summary>The sum of the steps that it has been given, before the time scale and pauses. A restore takes it back too.</summary>
    public double UnscaledTime { get; private set; }

    /// <summary>The seconds that the last update was given.</summary>
    public double LastStep { get; private set; }

    /// <summary>The number of animators.</summary>
    public int AnimatorCount => (int)Info.animator_count;

    /// <summary>What multiplies every step: 0 or more.</summary>
    public float TimeScale
    {
        get => Info.time_scale;
        set => SetTimeScale(value);
    }

    /// <summary>Whether time is stopped, so that every step is 0.</summary>
    public bool IsPaused
    {
        get => (Info.flags & KN_CLOCK_PAUSED) != 0;
        set => SetPaused(value);
    }

    /// <summary>The last update's events, after those that the host caused before it. The span lasts until the next update.</summary>
    public ReadOnlySpan<AnimationEvent> Events
    {
        get
        {
            var world = Handle;
            if (!eventsAreRead)
            {
                eventCount = Refill(ref events, world, static (world, items, capacity, count) =>
                    kn_world_events(world, (KnEvent*)items, capacity, count)).Length;
                eventsAreRead = true;
            }
            return events.AsSpan(0, eventCount);
        }
    }

    internal KnWorld Handle
    {
        get
        {
            ObjectDisposedException.ThrowIf(IsDisposed, this);
            return handle;
        }
    }

    internal Listeners Listeners { get; } = new();

    /// <summary>Adds an animator. Its first frame and pose can be read at once.</summary>
    /// <param name="controller">How it animates.</param>
    /// <param name="userData">The host's own number, such as an entity's id, which comes back with events, sprites and properties.</param>
    public Animator CreateAnimator(Controller controller, ulong userData = 0)
    {
        KnAnimatorOptions options;
        KnAnimator animator;
        Check(kn_animator_options_init(&options, (nuint)sizeof(KnAnimatorOptions)));
        options.user_data = userData;
        Check(kn_animator_create(Handle, controller.Handle, &options, &animator));
        return new Animator(animator);
    }

    /// <summary>Moves every animator on, then sets bound properties, raises events and completes tasks, all on this thread.</summary>
    /// <param name="seconds">The step, which may be 0. One long step gives the same states and events as many short ones.</param>
    public void Update(double seconds)
    {
        RefuseFromHandler();
        Check(kn_world_update(Handle, seconds));
        Updated(seconds);
    }

    /// <inheritdoc cref="Update(double)"/>
    /// <param name="step">The step, which may be zero.</param>
    public void Update(TimeSpan step) => Update(step.TotalSeconds);

    /// <summary>
    /// Begins an <see cref="Update(double)"/> for the game's own threads to share, and gives the number of its jobs: one for each 1,024
    /// animators. Until <see cref="EndUpdate"/>, the world and its animators take no call but <see cref="RunJob"/>.
    /// </summary>
    public int BeginUpdate(double seconds)
    {
        RefuseFromHandler();
        int jobs = BeginJobs(seconds);
        begunStep = seconds;
        return jobs;
    }

    /// <summary>Does the jobs that are left, and then on this thread all that <see cref="Update(double)"/> does at its end.</summary>
    public void EndUpdate()
    {
        EndJobs();
        if (begunStep is { } seconds)
        {
            begunStep = null;
            Updated(seconds);
        }
    }

    /// <summary>Destroys the world and its animators. Tasks that wait on them end as interrupted.</summary>
    public void Dispose()
    {
        if (Live.TryRemove(handle.id, out _))
        {
            IsDisposed = true;
            Check(kn_world_destroy(handle));
            Listeners.DropMissing();
        }
    }

    internal static World? Find(KnWorld handle) => Live.GetValueOrDefault(handle.id);

    private void RefuseFromHandler()
    {
        if (isUpdating)
        {
            throw new InvalidOperationException("A world cannot be updated from one of its own handlers or tasks.");
        }
    }

    private void Updated(double seconds)
    {
        (UnscaledTime, LastStep, eventsAreRead) = (UnscaledTime + seconds, seconds, false);
        if (EventRaised is null && Listeners.IsEmpty)
        {
            return;
        }
        isUpdating = true;
        try
        {
            Listeners.Notify(this, EventRaised);
        }
        finally
        {
            isUpdating = false;
        }
    }
}
