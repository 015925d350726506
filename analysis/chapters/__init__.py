"""A module for each chapter of the report: its measures, their tolerances, and `write`, which tells them."""
