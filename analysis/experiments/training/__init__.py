"""Teaching a player by self-play: lessons on the workers, and the course that gathers them."""
