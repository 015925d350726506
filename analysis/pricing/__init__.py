"""What to print instead on a card that is mispriced."""
