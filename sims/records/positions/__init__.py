"""A position as a file: the table as it stands, without the moves that led there."""
