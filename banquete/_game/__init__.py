"""One game in Python: `Game`, a seat's `View`, and the players that users write on top of them."""
