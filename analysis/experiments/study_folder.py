"""A study in its folder. The folder is the reference's games, and their manifest names all its other runs.

The manifest changes twice: a study that starts adds a note that it is unfinished, and one that ends replaces the
list of runs in a single write. Until then the folder's last finished study stays whole.
"""

import logging
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from analysis.checks.tolerances import Tolerances
from analysis.experiments.design import Design
from analysis.experiments.migrations import record_of_released_study
from analysis.experiments.record import RunsRecord, StudyRecord
from analysis.experiments.study import STRONG, Study
from sims.errors import InputError
from sims.files.output import write_json
from sims.files.values import shell_line, user_path
from sims.runs.layout import MANIFEST, read_manifest
from sims.runs.run import Run
from sims.runs.shards import RunSpec, play_runs, refuse_another_engine
from sims.runs.workers import Workers

_UNFINISHED = "unfinished_study"  # in a manifest: the command of a study that has started and not ended
_last_opened: list[tuple[object, Study]] = []  # at most one, with the state of its folder


def check_folder(folder: Path) -> None:
    """Refuses another release's study at once, before any time goes on choosing the reference."""
    if (folder / MANIFEST).exists():
        refuse_another_engine(folder, read_manifest(folder))


def start_study(design: Design, folder: Path, command: str, tolerances: Tolerances, workers: Workers) -> Study:
    """Plays the reference's games, in a folder that the caller holds."""
    notes = {_UNFINISHED: command}
    (run,) = play_runs([RunSpec(design.strong, design.games, folder, command, notes)], workers, "Strong play")
    study = Study.of_run(run, tolerances, workers)
    study.runs[STRONG] = {STRONG: study.store.adopt_parent(study.main)}
    study.standing = design.standing
    study.command = command
    return study


def finish_study(study: Study) -> None:
    """Writes the study's runs and results into its manifest, and removes the mark that says it is unfinished."""
    run = study.main.run
    record = StudyRecord(
        command=study.command,
        games=len(run),
        **dict(RunsRecord.of_study(study)),
        playtests=study.playtests,
        survey=study.survey,
        prices=study.prices,
        proposal=study.proposal,
    )
    run.manifest = read_manifest(run.path) | record.as_manifest_keys()
    del run.manifest[_UNFINISHED]
    write_json(run.path / MANIFEST, run.manifest)


def load_study(source: Run | str | Path, tolerances: Tolerances, workers: Workers | None = None) -> Study:
    """Opens the folder's last finished study, or its run if it is no study."""
    folder = source.path if isinstance(source, Run) else user_path(source)
    manifest = read_manifest(folder)
    record = _finished_record(folder, manifest)
    started = manifest.get(_UNFINISHED)
    if started and not record:
        raise InputError(f"{folder}: the study is unfinished. To finish it, run: {_in(folder, started)}")
    if not record:
        return Study.of_run(source if isinstance(source, Run) else Run(folder), tolerances, workers)
    if started:
        logging.getLogger(__name__).warning(
            "The latest study in %s is unfinished, so this is the one before it. To finish it, run: %s",
            folder,
            _in(folder, started),
        )

    study = Study.of_run(Run(folder, record.games), tolerances, workers)
    study.runs = record.runs
    study.command = record.command
    study.standing = record.standing
    study.has_former_ids = record.format == 1
    if not study.has_former_ids:
        study.store.adopt_parent(study.main)
    study.playtests = record.playtests
    study.survey = record.survey
    study.prices = record.prices
    study.proposal = record.proposal

    for arms in study.runs.values():
        for stored in arms.values():
            path = study.store.folder / stored.folder
            if not (path / MANIFEST).exists():
                raise InputError(f"{path}: this run is missing. To play it again, run: {_in(folder, record.command)}")
    return study


def recall_study(source: Run | str | Path, tolerances: Tolerances) -> Study:
    """Opens a study, or gives the last one with all that was measured in it, if its folder has not changed since."""
    folder = source.path if isinstance(source, Run) else user_path(source)
    if _UNFINISHED in read_manifest(folder):
        return load_study(source, tolerances)
    games = len(source) if isinstance(source, Run) else None
    state = (folder, folder.resolve(), games, _files_in(folder))
    if not _last_opened or _last_opened[0][0] != state:
        _last_opened[:] = [(state, load_study(source, tolerances))]
    _, study = _last_opened[0]
    study.tolerances = tolerances
    return study


def _files_in(folder: Path) -> int:
    """Returns a number that changes when any file in the folder does."""
    mark = 0
    for root, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):
                status = os.stat(os.path.join(root, name))
                mark = hash((mark, root, name, status.st_size, status.st_mtime_ns))
    return mark


def _finished_record(folder: Path, manifest: dict[str, Any]) -> StudyRecord | None:
    if "study" in manifest:
        return StudyRecord.of_manifest(manifest, str(folder / MANIFEST))
    return None if _UNFINISHED in manifest else record_of_released_study(folder, manifest)


def _in(folder: Path, command: str) -> str:
    """Returns the command with this folder as its `--out`."""
    return f"{command} {shell_line('--out', folder)}"
