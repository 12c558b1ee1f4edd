namespace Kineo;

public readonly unsafe partial struct Animator
{
    /// <summary>Reads a property. It is of <see cref="ValueKind.None"/> if nothing animates it now and it has no default.</summary>
    public Value GetProperty(Name path)
    {
        KnValue result;
        Check(kn_animator_property(Handle, path.Hash, &result));
        return new Value(result);
    }

    /// <summary>
    /// Writes the properties to which the last update gave another value, and returns the part of the span that it wrote.
    /// </summary>
    public Span<PropertyValue> GetChangedProperties(Span<PropertyValue> properties) => Fill(properties, Handle, static (animator, items, capacity, count) =>
        kn_animator_changed_properties(animator, (KnProperty*)items, capacity, count));

    /// <summary>
    /// Calls <paramref name="setter"/> with a property's value now, and after each update or restore that changes it. It replaces
    /// any setter that the path had.
    /// </summary>
    public void Bind(Name path, Action<Value> setter)
    {
        ArgumentNullException.ThrowIfNull(setter);
        var value = GetProperty(path);
        if (value.Kind != ValueKind.None)
        {
            setter(value);
        }
        World.Listeners.Bind(this, path, setter);
    }

    /// <summary>Takes away the setter of a path.</summary>
    public void Unbind(Name path) => World.Listeners.Bind(this, path, null);
}

/// <summary>The value that an animator gives one of the host's properties.</summary>
public readonly struct PropertyValue
{
    private readonly KnProperty raw;

    internal PropertyValue(KnProperty raw) => this.raw = raw;

    /// <summary>The animator.</summary>
    public Animator Animator => new(raw.animator);

    /// <summary>The animator's user data.</summary>
    public ulong UserData => raw.user_data;

    /// <summary>The path, which only the host interprets.</summary>
    public Name Path => new(raw.path);

    /// <summary>The value.</summary>
    public Value Value => new(raw.value);
}
