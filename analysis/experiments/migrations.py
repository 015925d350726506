"""Reading the studies of earlier releases, whose parts lay in folders within folders."""

import json
from pathlib import Path
from typing import Any

from analysis.checks.estimates import MIXED_PREFIX, Estimate, Figures
from analysis.experiments.record import Folders, RunsRecord, StudyRecord
from analysis.experiments.study import MIXED
from sims.errors import InputError
from sims.files.models import check_format
from sims.runs.layout import EXPERIMENTS, MANIFEST, read_manifest

# Banquete 1.0.0 listed no experiments in a manifest. It named an arm's folder PREFIX-ARM, or numbered it.
_BY_PREFIX = {"strong": "strong", "ladder": "ladder", "luck": "luck", "reading": "readings"}
_OF_MAJORITY_CARDS = ("card_edge", "card_decides", "card_no_contest", "card_favours_seat")
_BY_INTERVENTION = {"objective": "objectives", "pigeon": "pigeons", "majority_card": "majority_cards", "banned": "bans"}


def record_of_released_study(folder: Path, manifest: dict[str, Any]) -> StudyRecord | None:
    """Reads an earlier release's study as a record. A run that is no study gives None."""
    store = folder / EXPERIMENTS
    experiments = _experiments(folder, manifest)
    if not experiments or not store.exists():
        return None
    for table, part in experiments.pop("rechecks", {}).items():
        for experiment, arms in _runs_within(store, part).items():
            experiments[f"recheck-{table}/{experiment}"] = arms
    record = {
        "format": 1,
        "command": manifest.get("command", ""),
        "games": manifest["games"],
        "experiments": experiments,
        "playtests": _read(folder / "playtests.json"),
        "proposal": _proposal(store),
    }
    return StudyRecord.checked(record, str(folder / MANIFEST))


def former_name(name: str, figure: Estimate | Figures) -> str:
    """What a study of format 1 called a measure: mixed play's had no prefix, and most of strong play's had `strong_`.

    `name` ends in the figure's own, and may have a prefix before that.
    """
    prefix = name.removesuffix(figure.name)
    if figure.play == "mixed":
        return prefix.replace(MIXED_PREFIX, "") + figure.name
    if figure.play == "strong" and (figure.basis == "observed" or figure.name in _OF_MAJORITY_CARDS):
        return f"{prefix}strong_{figure.name}"
    return name


def _experiments(folder: Path, manifest: dict[str, Any]) -> Folders:
    """Returns the folder of each experiment's arms: from the manifest if it lists them, or else from those on disk."""
    if "experiments" in manifest:
        return RunsRecord.checked({"experiments": manifest["experiments"]}, str(folder / MANIFEST)).experiments
    experiments: Folders = {}
    for path in sorted(folder.glob(f"{EXPERIMENTS}/*/{MANIFEST}")):
        name = path.parent.name
        prefix, _, arm = name.partition("-")
        card = read_manifest(path.parent)["plan"].get("twist", {}).get(prefix)
        if prefix in _BY_INTERVENTION and card:
            experiments.setdefault(_BY_INTERVENTION[prefix], {})[card] = name
        elif name == "ladder-3":
            experiments["top_rung"] = {arm: name}
        elif prefix in _BY_PREFIX:
            experiments.setdefault(_BY_PREFIX[prefix], {})[arm or prefix] = name
    return experiments


def _runs_within(store: Path, part: str) -> Folders:
    """Lists the runs of a smaller study, which had mixed play as its folder and its other runs inside."""
    inner = _experiments(store / part, read_manifest(store / part))
    runs: Folders = {}
    for experiment, arms in inner.items():
        runs[experiment] = {arm: f"{part}/{EXPERIMENTS}/{name}" for arm, name in arms.items()}
    return {MIXED: {MIXED: part}} | runs


def _proposal(store: Path) -> dict[str, Any] | None:
    """Reads a proposal of format 1 or 2 as format 3. Format 1 kept only the number of its trials."""
    path = store / "balance" / "proposal.json"
    stored = _read(path)
    if not stored:
        return None
    check_format(stored, str(path), 2)
    trials = stored["trials"] if stored["format"] == 2 else []
    return {
        "format": 3,
        "changes": stored["changes"],
        "trials": trials,
        "trial_count": len(trials) if stored["format"] == 2 else stored["trials"],
        "studies": [{"experiments": _runs_within(store, f"balance/{part}")} for part in stored["arms"].values()],
    }


def _read(path: Path) -> dict[str, Any] | None:
    try:
        return dict(json.loads(path.read_bytes())) if path.exists() else None
    except (ValueError, TypeError):
        raise InputError(f"{path} is damaged; delete it, and run the study again") from None
