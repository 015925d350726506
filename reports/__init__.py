"""Tells the numbers: words, charts, the PDF, the replay page and spreadsheets. No statistic is computed here."""
