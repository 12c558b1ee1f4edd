namespace Kineo;

public readonly partial struct Animator
{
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
