"""A trained player's file: whole-number networks in a NumPy archive, which holds no code. Nothing here loads Numba."""

import hashlib
import io
import json
import zipfile
import zlib
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from sims.errors import InputError
from sims.files.models import Model, Whole, check_format
from sims.players.compiled.expert.shape import ARRAYS, FORMAT, shape_of, widened
from sims.players.weights import Case, Weighted, nearest_case
from sims.rules.schema import Ruleset

SUFFIX = ".npz"
_HEADER = "header.json"
NOTES = {"when": {"__all__": {"trainings"}}}  # the part of a header that changes no game
_MOST_BYTES = 32 << 20

Networks = dict[str, Any]  # an array for each name in `ARRAYS`


class TrainingNote(Model):
    """One run of `banquete train`."""

    start: str  # the name of the player that it went on from, with the digest of its networks if it had any
    rules: str
    seats: tuple[Whole, ...]
    games: Whole
    seed: Whole
    broad: bool
    behaviour: Whole


class TrainedCase(Case):
    """One kind of game. Its weights are those of the heuristic that names the candidates."""

    networks: Annotated[Whole, Field(ge=0, le=100)]  # which set
    trainings: tuple[TrainingNote, ...] = ()  # those that made it, in order, since format 2


class Header(Weighted):
    """Its weights are those behind the features."""

    format: Literal[3] = 3
    when: Annotated[tuple[TrainedCase, ...], Field(min_length=1)]


@dataclass(frozen=True, eq=False)
class Learned:
    header: Header
    sets: tuple[Networks, ...] = field(repr=False)

    def case_for(self, ruleset: Ruleset, players: int) -> TrainedCase:
        case = nearest_case(self.header.when, ruleset, players)
        assert case
        return case

    def with_cases(self, other: "Learned") -> "Learned":
        """Those of `other` replace any of the same kind."""
        theirs = {(case.players, case.build_for) for case in other.header.when}
        kept = [case for case in self.header.when if (case.players, case.build_for) not in theirs]
        used = sorted({case.networks for case in kept})
        when = [case.model_copy(update={"networks": used.index(case.networks)}) for case in kept]
        when += [case.model_copy(update={"networks": len(used) + case.networks}) for case in other.header.when]
        header = other.header.model_copy(update={"when": tuple(when)})
        return Learned(header, (*(self.sets[each] for each in used), *other.sets))

    @cached_property
    def digest(self) -> str:
        """Of how it plays, in the oldest format that can hold that. So runs and trainings still know an older file."""
        arrays = [(name, networks[name]) for networks in self.sets for name in ARRAYS]
        for format in range(1, FORMAT + 1):
            cut = [array[tuple(map(slice, shape_of(name, format)))] for name, array in arrays]
            if all(np.array_equal(widened(name, part), array) for (name, array), part in zip(arrays, cut)):
                break
        header = self.header.model_copy(update={"format": format}).model_dump_json(exclude=NOTES, warnings=False)
        return hashlib.sha256(b"".join([header.encode(), *(part.tobytes() for part in cut)])).hexdigest()[:16]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Learned) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def as_bytes(self) -> bytes:
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            # A bare ZipInfo has a fixed date, so the same networks make the same file.
            archive.writestr(zipfile.ZipInfo(_HEADER), self.header.model_dump_json(), zipfile.ZIP_DEFLATED)
            for index, networks in enumerate(self.sets):
                for name in ARRAYS:
                    np.save(array := io.BytesIO(), np.ascontiguousarray(networks[name]), allow_pickle=False)
                    archive.writestr(zipfile.ZipInfo(f"{index}/{name}.npy"), array.getvalue(), zipfile.ZIP_DEFLATED)
        return file.getvalue()


def read_learned(path: Path) -> Learned:
    try:
        with path.open("rb") as file:
            return _parsed(file.read(_MOST_BYTES), str(path))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


@lru_cache(maxsize=8)
def _parsed(content: bytes, place: str) -> Learned:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(each.file_size for each in archive.infolist()) > _MOST_BYTES:
                raise ValueError
            data = dict(json.loads(archive.read(_HEADER)))
            check_format(data, place, FORMAT)
            format, header = int(float(data.get("format", 1))), Header.checked(data | {"format": FORMAT}, place)
            sets = range(1 + max(case.networks for case in header.when))
            arrays = [{name: _array(archive, each, name, format) for name in ARRAYS} for each in sets]
            return Learned(header, tuple(arrays))
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError):
        raise InputError(f"{place} is not a player that `banquete train` wrote, or it is damaged") from None


def _array(archive: zipfile.ZipFile, index: int, name: str, format: int) -> np.ndarray:
    """Its header is checked first, since a false one could ask for any amount of memory."""
    shape, dtype = shape_of(name, format), ARRAYS[name][1]
    with archive.open(f"{index}/{name}.npy") as file:
        np.lib.format.read_magic(file)
        if np.lib.format.read_array_header_1_0(file) != (shape, False, np.dtype(dtype)):
            raise ValueError
        array = np.frombuffer(file.read(), dtype).reshape(shape)
    if not np.isfinite(array).all():
        raise ValueError
    return widened(name, array)
