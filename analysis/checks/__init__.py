"""A measure and a tolerance make a verdict."""
