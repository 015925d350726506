"""Making players stronger: `tune`, `train`, and choosing a study's reference."""
