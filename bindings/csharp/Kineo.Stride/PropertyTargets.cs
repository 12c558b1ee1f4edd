using System.Runtime.CompilerServices;
using Stride.Core.Mathematics;
using Stride.Engine;
using Stride.Graphics;
using Stride.Rendering;
using Stride.Rendering.Lights;
using Stride.Rendering.Materials;

namespace Kineo.Stride;

/// <summary>The parts of an entity that property paths name.</summary>
internal static class PropertyTargets
{
    private static readonly Dictionary<string, ValueParameterKey<float>> MaterialNumbers = new()
    {
        ["emissive_intensity"] = MaterialKeys.EmissiveIntensity,
        ["glossiness"] = MaterialKeys.GlossinessValue,
        ["metalness"] = MaterialKeys.MetalnessValue,
    };

    private static readonly Dictionary<string, ValueParameterKey<Color4>> MaterialColors = new()
    {
        ["color"] = MaterialKeys.DiffuseValue,
        ["emissive"] = MaterialKeys.EmissiveValue,
    };

    private static readonly ConditionalWeakTable<Material, ModelComponent> Owners = [];

    /// <summary>The setter for a path and a type, or null if they name nothing that the entity has.</summary>
    public static Action<Value>? Find(Entity entity, string[] path, ValueKind kind, ColorSpace space) => (path, kind) switch
    {
        (["children", var name, .. var rest], _) when entity.FindChild(name) is { } child => Find(child, rest, kind, space),
        (["transform", "position"], ValueKind.Vector3) => value => entity.Transform.Position = value.AsVector3(),
        (["transform", "rotation"], ValueKind.Quaternion) => value => entity.Transform.Rotation = value.AsQuaternion(),
        (["transform", "scale"], ValueKind.Vector3) => value => entity.Transform.Scale = value.AsVector3(),
        (["visible"], ValueKind.Bool) when Visible(entity) is { } component => value => component.Enabled = value.AsBool(),
        (["light", var part], _) when entity.Get<LightComponent>() is { } light => OfLight(light, part, kind),
        (["material", var part], _) => OfMaterial(entity, 0, part, kind, space),
        (["material", var slot, var part], _) when int.TryParse(slot, out int index) && index >= 0 => OfMaterial(entity, index, part, kind, space),
        _ => null,
    };

    private static ActivableEntityComponent? Visible(Entity entity) =>
        entity.Get<ModelComponent>() ?? entity.Get<SpriteComponent>() ?? (ActivableEntityComponent?)entity.Get<LightComponent>();

    private static Action<Value>? OfLight(LightComponent light, string part, ValueKind kind) => (part, kind) switch
    {
        ("intensity", ValueKind.Number) => value => light.Intensity = value.AsFloat(),
        ("enabled", ValueKind.Bool) => value => light.Enabled = value.AsBool(),
        ("color", ValueKind.Color) when light.Type is IColorLight => value => light.SetColor((Color3)ColorOf(value)),
        _ => null,
    };

    private static Action<Value>? OfMaterial(Entity entity, int slot, string part, ValueKind kind, ColorSpace space)
    {
        var model = entity.Get<ModelComponent>();
        return (model?.GetMaterial(slot), kind) switch
        {
            (not null, ValueKind.Number) when MaterialNumbers.TryGetValue(part, out var key) => value => Set(model!, slot, key, value.AsFloat()),
            (not null, ValueKind.Color) when MaterialColors.TryGetValue(part, out var key) => value => Set(model!, slot, key, ColorOf(value).ToColorSpace(space)),
            _ => null,
        };
    }

    /// <summary>A slot's material, which this replaces with a copy the first time, so that no other entity changes with it.</summary>
    private static Material Own(ModelComponent model, int slot, Material material)
    {
        if (Owners.TryGetValue(material, out var owner) && owner == model)
        {
            return material;
        }
        var copy = new Material();
        foreach (var pass in material.Passes)
        {
            copy.Passes.Add(new MaterialPass(new ParameterCollection(pass.Parameters))
            {
                AlphaToCoverage = pass.AlphaToCoverage,
                BlendState = pass.BlendState,
                CullMode = pass.CullMode,
                DepthFunction = pass.DepthFunction,
                HasTransparency = pass.HasTransparency,
                IsLightDependent = pass.IsLightDependent,
                PassIndex = pass.PassIndex,
                TessellationMethod = pass.TessellationMethod,
            });
        }
        Owners.Add(copy, model);
        return model.Materials[slot] = copy;
    }

    private static void Set<T>(ModelComponent model, int slot, ValueParameterKey<T> key, T value) where T : struct
    {
        if (model.GetMaterial(slot) is not { } material)
        {
            return;
        }
        var passes = Own(model, slot, material).Passes;
        for (int pass = 0; pass < passes.Count; pass++)
        {
            passes[pass].Parameters.Set(key, value);
        }
    }

    private static Color4 ColorOf(Value value) => new((Vector4)value.AsColor());
}
