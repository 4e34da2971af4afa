"""Sources of mazes: example files, the notation converter, the creator and the editor."""
