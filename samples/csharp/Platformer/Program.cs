// Arrows run, Space jumps, X attacks and H shows the hitboxes. Edit the files in Content while it runs.
using var game = new Samples.PlatformerGame(args);
game.Run();
