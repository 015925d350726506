"""How the names of a study's runs are stored."""

from typing import Annotated, Any, Literal

from pydantic import Field

from analysis.experiments.standing import Standing
from analysis.experiments.store import StoredRun
from analysis.experiments.study import NamedRuns, Study
from sims.errors import InputError
from sims.files.models import Model, Whole, check_format

Folders = dict[str, dict[str, Annotated[str, Field(pattern=r"^(\.\.|[\w-]+(/[\w-]+)*)$")]]]  # never outside the study
Sizes = dict[str, dict[str, Annotated[Whole, Field(ge=1)]]]


class RunsRecord(Model):
    """By experiment and arm: each run's folder, and how many of its games count. Without a number, all do."""

    experiments: Folders
    arm_games: Sizes = Field(default_factory=dict)
    standing: Standing | None = None  # of the reference that played them

    @classmethod
    def of_study(cls, study: Study | None) -> "RunsRecord":
        runs = study.runs if study else {}
        folders: Folders = {}
        sizes: Sizes = {}
        for experiment, arms in runs.items():
            folders[experiment] = {arm: run.folder for arm, run in arms.items()}
            sizes[experiment] = {arm: run.games for arm, run in arms.items() if run.games}
        return RunsRecord(experiments=folders, arm_games=sizes, standing=study.standing if study else None)

    def opened_beside(self, study: Study) -> Study:
        """Opens these runs as a study of their own, in the store of the study that holds this record."""
        return Study(study.store, study.tolerances, self.runs, standing=self.standing)

    @property
    def runs(self) -> NamedRuns:
        runs: NamedRuns = {}
        for experiment, folders in self.experiments.items():
            sizes = self.arm_games.get(experiment, {})
            runs[experiment] = {arm: StoredRun(folder, sizes.get(arm)) for arm, folder in folders.items()}
        return runs


class StudyRecord(RunsRecord):
    """A finished study. Its manifest has `experiments` at the top, and all the rest under `study`."""

    format: Literal[1, 2] = 2  # in format 1 the folder was mixed play, and the reference's games lay inside it
    command: str
    games: Annotated[Whole, Field(ge=1)]  # of the folder's own run
    playtests: dict[str, Any] | None = None
    survey: dict[str, Any] | None = None
    prices: dict[str, Any] | None = None
    proposal: dict[str, Any] | None = None

    @classmethod
    def of_manifest(cls, manifest: dict[str, Any], place: str) -> "StudyRecord":
        stored = manifest["study"]
        if not isinstance(stored, dict):
            raise InputError(f"{place}: study is damaged")
        check_format(stored, f"{place}: study", 2)
        return cls.checked(stored | {"experiments": manifest.get("experiments")}, place)

    def as_manifest_keys(self) -> dict[str, Any]:
        return {"experiments": self.experiments, "study": self.model_dump(mode="json", exclude={"experiments"})}
