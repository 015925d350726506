"""What a study plays, and its experiments on play: ways to win, tips, luck and other readings of the rules."""
