"""The machinery of experiments: arms, the runs that they play, and playing them in stages."""
