"""The rules of the side doors: Worms, Tetris and the Go board code."""
