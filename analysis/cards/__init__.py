"""What a card is worth, against which peers, and its fair numbers."""
