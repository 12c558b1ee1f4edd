using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Content;

namespace Kineo.MonoGame;

/// <summary>Loads art and documents as they are, with no content build. Have the project copy them to its output.</summary>
public static class TitleContent
{
    /// <summary>Reads through <see cref="TitleContainer"/>, which works on every MonoGame platform.</summary>
    public static LoadOptions Options { get; } = new() { Open = TitleContainer.OpenStream };

    /// <summary>
    /// Loads a controller document, or a bare sprite or model file, from under the content's root directory. The path has its
    /// extension. Dispose the result.
    /// </summary>
    public static Controller LoadController(this ContentManager content, string path) =>
        Controller.Load(Path.Combine(content.RootDirectory, path), Options);
}
