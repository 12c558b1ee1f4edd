using System.Net;
using System.Net.Sockets;
using System.Text;
using System.Text.Json;

namespace Kineo.Tests;

/// <summary>A game that has offered itself lists its animators to an editor that has the key.</summary>
internal static class AttachTests
{
    [Test]
    public static void AnEditorSeesTheAnimators()
    {
        string folder = Environment.GetEnvironmentVariable("KINEO_GAMES") ?? throw new SkippedException("set KINEO_GAMES to an empty folder");
        using var stage = new Stage("hero.toml");
        Library.OfferToEditor("A test");
        try
        {
            using var address = JsonDocument.Parse(File.ReadAllText(Directory.GetFiles(folder).Single()));
            using var editor = new Socket(SocketType.Stream, ProtocolType.Tcp);
            editor.Connect(IPAddress.Loopback, address.RootElement.GetProperty("port").GetInt32());
            editor.Send(Encoding.UTF8.GetBytes(address.RootElement.GetProperty("key").GetString()!));
            var (heard, buffer) = ("", new byte[4096]);
            while (!heard.Contains('\n', StringComparison.Ordinal))
            {
                stage.Step(0);
                heard += editor.Available > 0 ? Encoding.UTF8.GetString(buffer, 0, editor.Receive(buffer)) : "";
            }
            Check.That(heard.Contains("\"label\":\"user data 7\",\"state\":\"idle\"", StringComparison.Ordinal), heard);
        }
        finally
        {
            Library.WithdrawFromEditor();
        }
        Check.Equal(Directory.GetFiles(folder).Length, 0);
    }
}
