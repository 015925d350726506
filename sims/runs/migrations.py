"""Reading what earlier releases stored."""

from typing import Any

# Banquete 1.0.0 listed no experiments in a manifest. It named an arm's folder PREFIX-ARM, or numbered it.
_BY_PREFIX = {"strong": "strong", "ladder": "ladder", "luck": "luck", "reading": "readings", "claims": "claims"}
_BY_TWIST = {"objective": "objectives", "pigeon": "pigeons", "majority_card": "majority_cards", "banned": "bans"}


def released_experiments(manifests: dict[str, dict[str, Any]]) -> dict[str, dict[str, str]]:
    """From the manifest in each folder of a study's `experiments`."""
    experiments: dict[str, dict[str, str]] = {}
    for folder, manifest in sorted(manifests.items()):
        prefix, _, arm = folder.partition("-")
        if prefix in _BY_TWIST and (card := manifest["plan"].get("twist", {}).get(prefix)):
            experiments.setdefault(_BY_TWIST[prefix], {})[card] = folder
        elif folder == "ladder-3":
            experiments["top_rung"] = {arm: folder}
        elif prefix in _BY_PREFIX:
            experiments.setdefault(_BY_PREFIX[prefix], {})[arm or prefix] = folder
    return experiments
