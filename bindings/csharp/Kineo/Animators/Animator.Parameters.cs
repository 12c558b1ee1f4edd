namespace Kineo;

public readonly unsafe partial struct Animator
{
    /// <summary>Sets a number. A damped one heads for the value. Like every parameter, it takes effect at the next update.</summary>
    public void SetFloat(Name parameter, float value) => Check(kn_animator_set_float(Handle, parameter.Hash, value));

    /// <summary>Sets a pair of numbers. A damped one heads for the value.</summary>
    public void SetVector2(Name parameter, Vector2 value) => Check(kn_animator_set_vec2(Handle, parameter.Hash, value));

    /// <summary>Sets a bool.</summary>
    public void SetBool(Name parameter, bool value) => Check(kn_animator_set_bool(Handle, parameter.Hash, value));

    /// <summary>Sets a string.</summary>
    public void SetString(Name parameter, Name value) => Check(kn_animator_set_string(Handle, parameter.Hash, value.Hash));

    /// <summary>Sets a parameter of any type but a trigger.</summary>
    public void SetParameter(Name parameter, Value value) => Check(kn_animator_set_parameter(Handle, parameter.Hash, &value.Raw));

    /// <summary>Makes a trigger live, until its buffer runs out or a transition consumes it.</summary>
    public void SetTrigger(Name parameter) => Check(kn_animator_set_trigger(Handle, parameter.Hash));

    /// <summary>Takes a trigger back.</summary>
    public void ResetTrigger(Name parameter) => Check(kn_animator_reset_trigger(Handle, parameter.Hash));

    /// <summary>Reads a parameter. A damped one gives how far it has got, and a trigger whether it is live.</summary>
    public Value GetParameter(Name parameter)
    {
        KnValue result;
        Check(kn_animator_parameter(Handle, parameter.Hash, &result));
        return new Value(result);
    }
}
