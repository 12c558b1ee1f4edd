using System.Globalization;

namespace Kineo;

/// <summary>What an event, a parameter or a property carries. Reading it as another type throws.</summary>
public readonly unsafe struct Value : IEquatable<Value>
{
    internal readonly KnValue Raw;

    private Value(ValueKind kind, Vector4 numbers, Name name = default)
    {
        var raw = new KnValue { kind = (uint)kind, @string = name.Hash };
        numbers.CopyTo(new Span<float>(raw.numbers, 4));
        Raw = raw;
    }

    /// <summary>The type.</summary>
    public ValueKind Kind => (ValueKind)Raw.kind;

    internal Vector4 Numbers => new(Raw.numbers[0], Raw.numbers[1], Raw.numbers[2], Raw.numbers[3]);

    /// <summary>The value under a key. It is of the kind <see cref="ValueKind.None"/> unless this is a table that has it.</summary>
    public Value this[Name key]
    {
        get
        {
            var table = Raw;
            Value field;
            Check(kn_value_field(&table, key.Hash, (KnValue*)&field));
            return field;
        }
    }

    /// <summary>Makes a number.</summary>
    public static implicit operator Value(float value) => new(ValueKind.Number, new Vector4(value, 0, 0, 0));

    /// <summary>Makes a pair of numbers.</summary>
    public static implicit operator Value(Vector2 value) => new(ValueKind.Vector2, new Vector4(value, 0, 0));

    /// <summary>Makes three numbers.</summary>
    public static implicit operator Value(Vector3 value) => new(ValueKind.Vector3, new Vector4(value, 0));

    /// <summary>Makes four numbers. <see cref="Color"/> makes a colour.</summary>
    public static implicit operator Value(Vector4 value) => new(ValueKind.Vector4, value);

    /// <summary>Makes a rotation.</summary>
    public static implicit operator Value(Quaternion value) => new(ValueKind.Quaternion, As<Quaternion, Vector4>(value));

    /// <summary>Makes a bool.</summary>
    public static implicit operator Value(bool value) => new(ValueKind.Bool, value ? Vector4.UnitX : Vector4.Zero);

    /// <summary>Makes a string.</summary>
    public static implicit operator Value(Name value) => new(ValueKind.String, default, value);

    /// <summary>Makes a string.</summary>
    public static implicit operator Value(string value) => new Name(value);

    /// <summary>Whether two values have the same type and content.</summary>
    public static bool operator ==(Value left, Value right) => left.Equals(right);

    /// <summary>Whether two values differ in type or content.</summary>
    public static bool operator !=(Value left, Value right) => !left.Equals(right);

    /// <summary>Makes a colour from red, green, blue and straight alpha.</summary>
    public static Value Color(Vector4 rgba) => new(ValueKind.Color, rgba);

    /// <summary>The number.</summary>
    public float AsFloat() => Expect(ValueKind.Number).X;

    /// <summary>The pair of numbers.</summary>
    public Vector2 AsVector2() => new(Expect(ValueKind.Vector2).X, Numbers.Y);

    /// <summary>The three numbers.</summary>
    public Vector3 AsVector3() => new(Expect(ValueKind.Vector3).X, Numbers.Y, Numbers.Z);

    /// <summary>The four numbers.</summary>
    public Vector4 AsVector4() => Expect(ValueKind.Vector4);

    /// <summary>The rotation.</summary>
    public Quaternion AsQuaternion() => As<Vector4, Quaternion>(Expect(ValueKind.Quaternion));

    /// <summary>The colour, as red, green, blue and straight alpha.</summary>
    public Vector4 AsColor() => Expect(ValueKind.Color);

    /// <summary>The bool.</summary>
    public bool AsBool() => Expect(ValueKind.Bool).X != 0;

    /// <summary>The string, as its name.</summary>
    public Name AsName()
    {
        Expect(ValueKind.String);
        return new Name(Raw.@string);
    }

    /// <summary>A table's entries, in the order of their keys' text. Any other value has none.</summary>
    public Field[] GetFields() => Library.GetValueFields(this);

    /// <inheritdoc/>
    public bool Equals(Value other) => Kind == other.Kind && Numbers.Equals(other.Numbers) && Raw.@string == other.Raw.@string;

    /// <inheritdoc/>
    public override bool Equals(object? obj) => obj is Value other && Equals(other);

    /// <inheritdoc/>
    public override int GetHashCode() => HashCode.Combine(Kind, Numbers, Raw.@string);

    /// <summary>The value as text, whatever the culture.</summary>
    public override string ToString() => Kind switch
    {
        ValueKind.None => "",
        ValueKind.String => AsName().ToString(),
        ValueKind.Table => "{" + string.Join(", ", Array.ConvertAll(GetFields(), field => $"{field.Key} = {field.Value}")) + "}",
        ValueKind.Bool => AsBool() ? "true" : "false",
        ValueKind.Number => AsFloat().ToString(CultureInfo.InvariantCulture),
        ValueKind.Vector2 => AsVector2().ToString(null, CultureInfo.InvariantCulture),
        ValueKind.Vector3 => AsVector3().ToString(null, CultureInfo.InvariantCulture),
        _ => Numbers.ToString(null, CultureInfo.InvariantCulture),
    };

    private Vector4 Expect(ValueKind kind) =>
        Kind == kind ? Numbers : throw new KineoException(ErrorKind.WrongType, $"the value is a {Kind}, not a {kind}");
}
