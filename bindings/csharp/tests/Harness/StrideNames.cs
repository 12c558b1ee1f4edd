namespace Kineo.Tests;

/// <summary>Node names as Stride's importer rewrites them, for skeletons that stand in for imported ones.</summary>
internal static class StrideNames
{
    /// <summary>Cuts a name at <c>#</c> or <c>__</c>, and drops its <c>prefix:</c> and its spaces.</summary>
    public static string Clean(string name)
    {
        if (string.IsNullOrWhiteSpace(name))
        {
            return name;
        }
        name = name.Split('#')[0].Split("__")[0];
        string stem = name.EndsWith(':') ? name.Replace(':', '_') : name[(name.LastIndexOf(':') + 1)..];
        return stem.Replace(" ", "");
    }

    /// <summary>The name that Stride gives each joint: cleaned, and numbered from <c>_1</c> in depth-first order where several are then alike.</summary>
    public static string[] Of(IReadOnlyList<Joint> joints)
    {
        string[] names = [.. joints.Select(joint => Clean(joint.Name.ToString()))];
        var children = Enumerable.Range(0, joints.Count).ToLookup(joint => joints[joint].Parent);
        var depthFirst = new List<int>();
        var pending = new Stack<int>(children[-1].Reverse());
        while (pending.TryPop(out int joint))
        {
            depthFirst.Add(joint);
            foreach (int child in children[joint].Reverse())
            {
                pending.Push(child);
            }
        }
        foreach (var alike in depthFirst.GroupBy(joint => names[joint]).Where(group => group.Count() > 1).ToList())
        {
            int number = 0;
            foreach (int joint in alike)
            {
                names[joint] = $"{alike.Key}_{++number}";
            }
        }
        return names;
    }
}
