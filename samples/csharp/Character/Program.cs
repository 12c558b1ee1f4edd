// W, A, S and D walk, Shift runs, Q and E turn, Space jumps and F waves.
using var game = new Samples.CharacterGame(args);
game.Run();
