"""What every chapter is written with: the writer, and ways to tell problems, changes, tips, tables and pictures."""
