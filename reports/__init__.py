"""Findings as documents: the PDF, the replay page and spreadsheets. No statistics are made here."""
