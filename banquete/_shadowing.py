"""Our packages have everyday names, and a user's own `analysis.py` would be imported in their place."""

from importlib.util import find_spec
from pathlib import Path

for _name in ("sims", "analysis", "reports"):
    _spec = find_spec(_name)
    if _spec and _spec.origin and Path(_spec.origin).resolve().parents[1:2] != Path(__file__).resolve().parents[1:2]:
        raise ImportError(
            f"{_spec.origin} shadows Banquete's own package {_name!r}. Rename it, or work in another folder."
        )
