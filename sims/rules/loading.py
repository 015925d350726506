"""From a shipped name, a file or a dictionary to a checked ruleset."""

import logging
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from sims.errors import InputError, quoted, unknown, within
from sims.files.models import check_format
from sims.files.sheets import WORKBOOKS
from sims.files.text import fold, fold_keys
from sims.files.toml import read_toml
from sims.files.values import typed_path
from sims.files.workbooks import address
from sims.rules.joining import Layered, joined
from sims.rules.keys import Settings, differences, nested, parse_settings
from sims.rules.limits import MAX_EXTENDS
from sims.rules.merging import merged, with_card_keys, with_references
from sims.rules.naming import KINDS
from sims.rules.playable import check_playable, near_misses, warnings_about
from sims.rules.schema import Ruleset
from sims.rules.spreadsheets import Spreadsheets

SHIPPED = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.toml"))}
_MOST_FILES = 100  # in all, where they extend lists

RulesSource = str | Path | Mapping[str, Any] | Ruleset
Data = dict[str, Any]


def load_ruleset(
    source: RulesSource = "banquete", settings: Settings = None, folder: Path = Path(), *, was_played: bool = False
) -> Ruleset:
    """`settings` are dotted keys with new values, as a mapping or as `key=value` texts. Any warning is logged.

    The rules of a game that `was_played` are taken as they are, slips and all.
    """
    changes, reading = parse_settings(settings), _Reading()
    if isinstance(source, Ruleset) and not changes:
        return source
    place = str(source) if isinstance(source, str | os.PathLike) else "ruleset"
    if changes:
        place += " with --set"
    data = source.as_data() if isinstance(source, Ruleset) else reading.resolved(source, folder, ())
    try:
        ruleset = reading.checked(data, changes, place)
        known = {*warnings_about(source), *near_misses(source)} if isinstance(source, Ruleset) else set()
        for slip in (each for each in near_misses(ruleset) if each not in known and not was_played):
            raise reading.at_its_cell(slip, place)
        reading.notes += [f"{place}: {warning}" for warning in warnings_about(ruleset) if warning not in known]
    finally:
        for note in (*reading.sheets.notes(), *reading.notes):
            logging.getLogger(__name__).warning("%s", note)
    return ruleset


@cache
def shipped_ruleset(name: str) -> Ruleset:
    """For comparing with. It is read once, so it is never handed to a user, who might alter its tables."""
    return load_ruleset(name)


def is_shipped(ruleset: Ruleset) -> bool:
    """Whatever it is called."""
    return any(not differences(shipped_ruleset(name), ruleset) for name in SHIPPED)


def nearest_shipped(ruleset: Ruleset) -> str:
    return min(SHIPPED, key=lambda name: (len(differences(shipped_ruleset(name), ruleset)), name))


def shipped_behind(source: RulesSource, ruleset: Ruleset) -> str:
    """Names the shipped rules that a source extends, through however many files. If it extends none, the nearest."""
    reading = _Reading()
    if not isinstance(source, Ruleset):
        reading.resolved(source, Path(), ())
    shipped = [name for file in reading.files for name, path in SHIPPED.items() if path == file]
    return shipped[0] if shipped else nearest_shipped(ruleset)


def extended_by(source: RulesSource, settings: Settings) -> Ruleset | None:
    """Returns the rules that a variant builds on: its source if it has settings, or else what its file extends."""
    if isinstance(source, Ruleset):
        return source if parse_settings(settings) else None
    reading = _Reading()
    data = reading.resolved(source, Path(), ())
    base = data if parse_settings(settings) else reading.extended
    return reading.checked(base, {}, "ruleset") if base else None


def cells_of_cards(source: RulesSource) -> dict[tuple[str, str], dict[str, str]]:
    """For each card that is read from a sheet, by its table and key: the file and the cell of each of its keys."""
    reading = _Reading()
    if not isinstance(source, Ruleset):
        reading.resolved(source, Path(), ())
    return reading.cells


def changed(ruleset: Ruleset, changes: Mapping[str, Any]) -> Ruleset:
    """For an experiment's own changes, about which nobody is warned."""
    return _Reading().checked(ruleset.as_data(), changes, "ruleset") if changes else ruleset


@dataclass
class _Reading:
    notes: list[str] = field(default_factory=list)  # how names were understood
    sheets: Spreadsheets = field(default_factory=Spreadsheets)
    places: dict[str, str] = field(default_factory=dict)  # where in a sheet each card or value stands, by dotted key
    cells: dict[tuple[str, str], dict[str, str]] = field(default_factory=dict)  # as `cells_of_cards` gives them
    files_read: int = 0
    extended: Data = field(default_factory=dict)  # what the last file to be resolved extends
    files: list[Path] = field(default_factory=list)  # those that were read, each before the one that it extends

    def resolved(self, source: object, folder: Path, chain: tuple[Path, ...]) -> Data:
        return self._layered(source, folder, chain, is_in_a_list=False).data

    def _layered(self, source: object, folder: Path, chain: tuple[Path, ...], is_in_a_list: bool) -> Layered:
        if isinstance(source, Mapping):
            place, name, data = "ruleset", "custom", fold_keys(source, "ruleset")
        else:
            path = _find(source, folder)
            self.files.append(path)
            if path.resolve() in chain:
                raise InputError(f"{path}: a loop of extends: " + " → ".join(file.name for file in (*chain, path)))
            if len(chain) > MAX_EXTENDS:
                raise InputError(f"{path}: more than {MAX_EXTENDS} files extend one another")
            place, name, data = str(path), path.stem[:60].encode(errors="replace").decode(), self._file(path)
            folder, chain = path.parent, (*chain, path.resolve())
        check_format(data, place)
        parents = _parents(data.pop("extends", None), place)
        self.files_read += 1
        if self.files_read > _MOST_FILES:
            raise InputError(f"{place}: more than {_MOST_FILES} files extend one another")
        base = Layered()
        with within(f"{place}: extends"):
            for parent in parents:
                base = joined(base, self._layered(parent, folder, chain, is_in_a_list or len(parents) > 1))
        self.extended = base.data
        laid_over = self._laid_over(base.data, {"name": name} | data | {"format": 1}, folder, place)
        return base.overlaid(laid_over, str(chain[-1]), data) if is_in_a_list else Layered(laid_over)

    def checked(self, data: Data, changes: Mapping[str, Any], place: str) -> Ruleset:
        for key, value in changes.items():
            self.places.pop(key, None)
            data = self._laid_over(data, fold_keys(nested({key: value}), "--set"), Path(), f"--set {key}")
        try:
            ruleset = Ruleset.checked(with_references(data), place)
            check_playable(ruleset, place)
        except InputError as error:
            raise self.at_its_cell(str(error).removeprefix(f"{place}: "), place) from None
        return ruleset

    def at_its_cell(self, cause: str, place: str) -> InputError:
        """A cause starts with the dotted key that it is about."""
        cells = [cell for key, cell in self.places.items() if cause.startswith((f"{key}.", f"{key}:"))]
        return InputError(f"{cells[-1] if cells else place}: {cause}")

    def _file(self, path: Path) -> Data:
        if path.suffix.lower() not in WORKBOOKS:
            return read_toml(path)
        data, places = self.sheets.ruleset(path)
        self.places |= places
        return data

    def _laid_over(self, base: Data, data: Data, folder: Path, place: str) -> Data:
        data = dict(data)
        added = _sheets_to_add(data.pop("add", {}), place)
        for table in KINDS:  # resources come first, so that a cost is read with every ingredient known
            old, cards = base[table] if isinstance(base.get(table), dict) else {}, data.pop(table, None)
            if isinstance(cards, str | os.PathLike):
                # A spreadsheet lists the whole deck, so it replaces the table that it would extend.
                base = base | {table: self._sheet(table, folder, cards, base)}
            elif cards is not None:
                cards = with_card_keys(table, cards, old, place, self.notes) if isinstance(cards, dict) else cards
                base = merged(base, {table: cards}, place)
            if table in added:
                old = base[table] if isinstance(base.get(table), dict) else {}
                base = base | {table: old | self._sheet(table, folder, added[table], base, is_added=True)}
        return merged(base, data, place)

    def _sheet(
        self, table: str, folder: Path, source: str | os.PathLike[str], base: Data, is_added: bool = False
    ) -> Data:
        old = base[table] if isinstance(base.get(table), dict) else {}
        deck = self.sheets.deck(table, source, folder, base)
        cards = with_card_keys(table, deck.cards, old, deck.place, self.notes)
        for key, row in zip(cards, deck.rows):
            place = f"{deck.place}: row {row + 1}"
            if is_added and key in old:
                raise InputError(
                    f"{place}: the {table} already have {quoted(key)}. To add a card, rename this one. To change "
                    f"the one that exists, delete the row, and give its new numbers under [{table}] or with --set"
                )
            self.places[f"{table}.{key}"] = place
            cells = dict[str, str]()
            for column, part in deck.columns:
                cells[part] = f"{cells.get(part, Path(deck.place).name)} {address(row, column)}"
            self.cells[table, key] = cells
        # A pigeon that a sheet gives only copies of stays the card that it was.
        kept = {key: old[key] for key in cards if isinstance(cards[key], int) and isinstance(old.get(key), dict)}
        return cards | {key: card | {"copies": cards[key]} for key, card in kept.items()}


def _parents(extends: Any, place: str) -> list[Any]:
    parents = [] if extends is None else list(extends) if isinstance(extends, list | tuple) else [extends]
    for parent in parents:
        if not isinstance(parent, str | os.PathLike):
            cause = f"should be a ruleset's name or path, or a list of them, not {quoted(parent)}"
            raise InputError(f"{place}: extends: {cause}")
    return parents


def _sheets_to_add(added: Any, place: str) -> Data:
    if not isinstance(added, dict) or not all(isinstance(each, str | os.PathLike) for each in added.values()):
        raise InputError(f'{place}: add: should name a sheet for each table, as in restaurants = "new.csv"')
    for table in added.keys() - KINDS.keys():
        raise InputError(f"{place}: add: {unknown('table of cards', table, KINDS)}")
    return added


def _find(source: object, folder: Path) -> Path:
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"a ruleset is a name, a path or a table of rules, not {quoted(source)}")
    if isinstance(source, str) and fold(source) in SHIPPED:
        return SHIPPED[fold(source)]
    path = typed_path(source, folder)
    if not set("./\\") & set(str(source)) and not os.path.isfile(path):
        raise unknown("ruleset", source, SHIPPED)
    return path


@contextmanager
def without_notes() -> Iterator[None]:
    """For reading a file that is ours, and that the user never sees."""
    logger = logging.getLogger(__name__)
    was_disabled = logger.disabled
    logger.disabled = True
    try:
        yield
    finally:
        logger.disabled = was_disabled
