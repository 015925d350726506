"""Every printed number is a lever. One experiment moves them all, and says what each does to each figure."""
