"""Reading what users type, and writing files that appear whole."""
