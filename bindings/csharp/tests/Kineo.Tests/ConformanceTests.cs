using System.Numerics;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace Kineo.Tests;

/// <summary>Through C#, the shared scenarios give their traces and real models give their expected poses.</summary>
internal static class ConformanceTests
{
    [Test]
    public static void EveryScenarioGivesItsTrace()
    {
        string[] scripts = Directory.GetFiles(Places.Shared("scenarios"), "*.script.jsonl");
        Check.That(scripts.Length > 0);
        foreach (string script in scripts)
        {
            string document = Path.Combine(Path.GetDirectoryName(script)!, $"{Path.GetFileName(script).Split('.')[0]}.toml");
            using var stage = new Stage(Controller.Load(document));
            JsonObject[] trace = [.. Lines(script).SelectMany(line => Run(stage, line))];
            JsonObject[] expected = [.. Lines(script.Replace(".script.", ".expected."))];
            Check.Equal(trace.Length, expected.Length, script);
            for (int update = 0; update < trace.Length; update++)
            {
                foreach (var (key, value) in expected[update])
                {
                    Check.Equal(trace[update][key]?.ToJsonString(), value!.ToJsonString(), $"{script}, update {update}: {key}");
                }
            }
        }
    }

    [Test]
    public static void ModelsGiveTheirExpectedPoses()
    {
        foreach (string name in new[] { "khronos/Fox", "kaykit/Knight" })
        {
            using var stage = new Stage(Controller.Load(Places.Shared($"corpus/skeletal/{name}.glb")));
            using var model = stage.Controller.OpenModel();
            var expected = JsonNode.Parse(File.ReadAllText(Places.Shared($"corpus/skeletal/{name}.expected.json")))!;
            var (joints, pose) = (model.GetJoints(), new Matrix4x4[model.JointCount]);
            foreach (var clip in expected["clips"]!.AsArray())
            {
                var playback = stage.Animator.Play((string)clip!["name"]!, new PlayOptions { Mode = PlayMode.Hold });
                foreach (var sample in clip["samples"]!.AsArray())
                {
                    playback.Seek((double)sample!["time"]!);
                    stage.Animator.GetPose(pose);
                    foreach (var (joint, numbers) in sample["nodes"]!.AsObject())
                    {
                        var (ours, theirs) = (pose[Array.FindIndex(joints, it => it.Name == joint)], Check.Matrix(numbers.Deserialize<float[]>()!));
                        Check.Close(ours.Translation, theirs.Translation, 1e-3 * (double)expected["extent"]!, $"{name}: {joint}");
                        Check.Close(ours with { Translation = default }, theirs with { Translation = default }, 2e-3, $"{name}: {joint}");
                    }
                }
            }
        }
    }

    private static IEnumerable<JsonObject> Lines(string path) => File.ReadLines(path).Select(line => JsonNode.Parse(line)!.AsObject());

    private static IEnumerable<JsonObject> Run(Stage stage, JsonObject line)
    {
        foreach (var (parameter, value) in line["set"]?.AsObject() ?? [])
        {
            stage.Animator.SetParameter(parameter, value!.GetValueKind() switch
            {
                JsonValueKind.Number => (Value)(float)value,
                JsonValueKind.String => (Value)(string)value!,
                _ => (Value)(bool)value,
            });
        }
        foreach (var trigger in line["trigger"]?.AsArray() ?? [])
        {
            stage.Animator.SetTrigger((string)trigger!);
        }
        for (int count = (int?)line["repeat"] ?? 1; count > 0; count--)
        {
            stage.World.Update((double)line["dt"]!);
            var (status, rect) = (stage.Animator.GetStatus(), stage.World.GetSprites()[0].Source);
            yield return new JsonObject
            {
                ["state"] = status.State.ToString(),
                ["frame"] = status.Frame,
                ["finished"] = status.IsFinished,
                ["rect"] = new JsonArray(rect.X, rect.Y, rect.Width, rect.Height),
                ["events"] = new JsonArray([.. stage.World.Events.ToArray().Select(Describe)]),
            };
        }
    }

    private static JsonObject Describe(AnimationEvent happened)
    {
        var description = new JsonObject { ["kind"] = happened.Kind.ToString().ToLowerInvariant(), ["name"] = happened.Name.ToString() };
        if (happened.Value.Kind != ValueKind.None)
        {
            description["value"] = happened.Value.Kind == ValueKind.String ? happened.Value.ToString() : JsonNode.Parse(happened.Value.ToString());
        }
        return description;
    }
}
