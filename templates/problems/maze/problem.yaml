name: Escape From The Maze
source: After Bob Walton's "Escape From The Maze, Part II" (2010)
validation: custom interactive
