namespace Kineo;

/// <summary>The handlers, property setters and tasks of one world's animators. The host's code never runs under the lock.</summary>
internal sealed class Listeners
{
    private readonly Dictionary<Animator, Entry> entries = [];
    private readonly List<Animator> destroyed = [];
    private readonly Queue<Waiter> ended = new();
    private int setterCount;
    private int waiterCount;

    public bool IsEmpty => entries.Count == 0;

    public void Subscribe(Animator animator, Action<AnimationEvent>? handler)
    {
        lock (entries)
        {
            EntryOf(animator).Handlers += handler;
        }
    }

    public void Unsubscribe(Animator animator, Action<AnimationEvent>? handler)
    {
        lock (entries)
        {
            if (entries.TryGetValue(animator, out var entry))
            {
                entry.Handlers -= handler;
            }
        }
    }

    public void Bind(Animator animator, Name path, Action<Value>? setter)
    {
        lock (entries)
        {
            var setters = EntryOf(animator).Setters;
            setterCount -= setters.Remove(path) ? 1 : 0;
            if (setter is not null)
            {
                setters[path] = setter;
                setterCount++;
            }
        }
    }

    public Task<Ending> Wait(Animator animator, Waiter waiter)
    {
        lock (entries)
        {
            EntryOf(animator).Waiters.Add(waiter);
            waiterCount++;
        }
        return waiter.Task;
    }

    /// <summary>Drops an animator's listeners after the next update, which brings its last events.</summary>
    public void Destroyed(Animator animator)
    {
        lock (entries)
        {
            if (entries.ContainsKey(animator))
            {
                destroyed.Add(animator);
            }
        }
    }

    /// <summary>Passes on what an update did.</summary>
    public void Notify(World world, Action<AnimationEvent>? worldHandlers)
    {
        var events = world.Events;
        int leaving;
        lock (entries)
        {
            leaving = destroyed.Count;
            EndWaits(events, afterUpdate: true);
        }
        try
        {
            if (setterCount > 0)
            {
                SetProperties(world.GetChangedProperties());
            }
            foreach (ref readonly var happened in events)
            {
                if (!world.IsMuted && !world.IsDisposed)
                {
                    worldHandlers?.Invoke(happened);
                    Find(happened.Animator)?.Handlers?.Invoke(happened);
                }
            }
        }
        finally
        {
            lock (entries)
            {
                // A handler may have restored the world, which empties the list.
                leaving = Math.Min(leaving, destroyed.Count);
                for (int index = 0; index < leaving; index++)
                {
                    Drop(destroyed[index]);
                }
                destroyed.RemoveRange(0, leaving);
            }
            CompleteTasks();
        }
    }

    /// <summary>Notes who listens now, since a restore may bring back an animator whose listeners have been dropped.</summary>
    public void Keep(Snapshot snapshot)
    {
        lock (entries)
        {
            snapshot.Listening.Clear();
            foreach (var pair in entries)
            {
                snapshot.Listening.Add(pair);
            }
        }
    }

    /// <summary>Follows a restore, which changes animators and properties and reports neither.</summary>
    public void Restored(World world, Snapshot snapshot)
    {
        lock (entries)
        {
            foreach (var (animator, entry) in snapshot.Listening)
            {
                setterCount += entries.TryAdd(animator, entry) ? entry.Setters.Count : 0;
            }
        }
        DropMissing();
        if (setterCount > 0 && !world.IsDisposed)
        {
            SetProperties(world.GetProperties());
        }
    }

    /// <summary>Drops the listeners of animators that no longer exist, and ends the waits for what is no longer there.</summary>
    public void DropMissing()
    {
        lock (entries)
        {
            destroyed.Clear();
            EndWaits([], afterUpdate: false);
            foreach (var animator in entries.Keys)
            {
                if (!animator.Exists)
                {
                    Drop(animator);
                }
            }
        }
        CompleteTasks();
    }

    private void EndWaits(ReadOnlySpan<AnimationEvent> events, bool afterUpdate)
    {
        if (waiterCount == 0)
        {
            return;
        }
        for (int index = 0; index < events.Length; index++)
        {
            if (entries.TryGetValue(events[index].Animator, out var entry))
            {
                foreach (var waiter in entry.Waiters)
                {
                    waiter.Ending ??= index < waiter.Skip ? null : waiter.Observe(events[index]);
                }
            }
        }
        foreach (var entry in entries.Values)
        {
            foreach (var waiter in entry.Waiters)
            {
                waiter.Skip = 0;
                waiter.Ending ??= waiter.Verify(afterUpdate);
                if (waiter.Ending is not null)
                {
                    ended.Enqueue(waiter);
                }
            }
            waiterCount -= entry.Waiters.RemoveAll(static waiter => waiter.Ending is not null);
        }
    }

    private void SetProperties(ReadOnlySpan<PropertyValue> properties)
    {
        foreach (ref readonly var property in properties)
        {
            Action<Value>? setter;
            lock (entries)
            {
                setter = Find(property.Animator)?.Setters.GetValueOrDefault(property.Path);
            }
            setter?.Invoke(property.Value);
        }
    }

    private void CompleteTasks()
    {
        while (true)
        {
            Waiter? waiter;
            lock (entries)
            {
                if (!ended.TryDequeue(out waiter))
                {
                    return;
                }
            }
            waiter.Complete();
        }
    }

    private void Drop(Animator animator)
    {
        if (entries.Remove(animator, out var entry))
        {
            setterCount -= entry.Setters.Count;
        }
    }

    private Entry? Find(Animator animator)
    {
        lock (entries)
        {
            return entries.GetValueOrDefault(animator);
        }
    }

    private Entry EntryOf(Animator animator)
    {
        if (!entries.TryGetValue(animator, out var entry))
        {
            entries[animator] = entry = animator.Exists ? new Entry() : throw new KineoException(ErrorKind.InvalidHandle, LastError());
        }
        return entry;
    }

    internal sealed class Entry
    {
        public Action<AnimationEvent>? Handlers { get; set; }

        public Dictionary<Name, Action<Value>> Setters { get; } = [];

        public List<Waiter> Waiters { get; } = [];
    }
}
