// The released manual's script is only built: it runs within a game.
// example: docs/stride.md 1
