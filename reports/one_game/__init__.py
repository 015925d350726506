"""One game up close: its story, its pictures, and advice on its moves."""
