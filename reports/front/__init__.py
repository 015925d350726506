"""Page one, which is also what a terminal and a notebook show of a report."""
