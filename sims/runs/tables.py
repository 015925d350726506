"""Finished games as the Parquet tables of a run."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from sims.engine.state import NOT_IN_PLAY
from sims.native.bitboard import CELLS, STRIDE
from sims.rules.vocabulary import SCORE_PARTS
from sims.runs.batches import Played
from sims.runs.layout import RESULT_COLUMNS, STATUSES, WITH_GAPS, categories, logged_tables
from sims.runs.plan import Plan

Columns = dict[str, Any]


def arrow_table(table: str, plan: Plan, played: Sequence[Played]) -> pa.Table:
    """Returns one table of the logs. Some games may have had other rules, whose further names follow the plan's."""
    players = [player.name for player in plan.players]
    names = categories(plan.ruleset, players)
    parts = []
    for games in played:
        columns = _columns(table, plan, games)
        if games.setup.ruleset is not plan.ruleset:
            _renumber(columns, categories(games.setup.ruleset, players), names)
        parts.append(columns)
    tables = [_arrow(table, columns, names) for columns in parts]
    return tables[0] if len(tables) == 1 else pa.concat_tables(tables, promote_options="default").sort_by("game")


def _renumber(columns: Columns, own_names: dict[str, list[str]], names: dict[str, list[str]]) -> None:
    """Gives each categorical column the numbers of `names`, and adds to those any name that they lack."""
    for column in columns.keys() & names.keys():
        names[column] = list(dict.fromkeys([*names[column], *own_names[column]]))
        columns[column] = np.array(list(map(names[column].index, own_names[column])), int)[columns[column]]


def parquet_tables(plan: Plan, played: Sequence[Played]) -> dict[str, bytes]:
    files = {}
    for table in logged_tables(plan.described()["plan"]):
        rows = arrow_table(table, plan, played)
        names = [field.name for field in rows.schema if pa.types.is_dictionary(field.type)]
        numbers = [each.name for each in rows.schema if pa.types.is_integer(each.type)]
        sink = pa.BufferOutputStream()
        pq.write_table(
            rows,
            sink,
            compression="zstd",
            use_dictionary=names,
            column_encoding=dict.fromkeys(numbers, "DELTA_BINARY_PACKED") | {"moves.list.element": "BYTE_STREAM_SPLIT"},
            write_statistics=["game"],
            write_batch_size=1 << 16,
        )
        files[table] = sink.getvalue().to_pybytes()
    return files


def _columns(table: str, plan: Plan, played: Played) -> Columns:
    columns = _TABLES[table](played)
    if plan.results_only and table == "seats":
        return {name: columns[name] for name in RESULT_COLUMNS}
    if plan.results_only and table == "objectives":
        must_keep = played.matches["deal"]["must_keep"][played.matches["number"].searchsorted(columns["game"])]
        is_forced = (must_keep == columns["objective"][:, None]).any(axis=1)
        return {name: values[is_forced] for name, values in columns.items()}
    return columns


def _arrow(table: str, columns: Columns, names: dict[str, list[str]]) -> pa.Table:
    arrays = {}
    for name, values in columns.items():
        if isinstance(values, pa.Array):
            arrays[name] = values
        elif name in names:
            arrays[name] = pa.DictionaryArray.from_arrays(values.astype(np.int8), pa.array(names[name]))
        elif values.dtype.kind in "iu":
            nullable = name in WITH_GAPS.get(table, ())
            # Wide enough that a user's own sums and products do not overflow.
            wide = values.astype(np.int64 if name in ("game", "deal") else np.int32, copy=False)
            arrays[name] = pa.array(wide, mask=values < 0 if nullable else None)
        else:
            arrays[name] = pa.array(values)
    gaps = WITH_GAPS.get(table, ())
    return pa.table(arrays, pa.schema(pa.field(name, each.type, name in gaps) for name, each in arrays.items()))


def _games(played: Played) -> Columns:
    finals, matches = played.finals, played.matches
    return {
        "game": matches["number"],
        "deal": matches["deal"]["number"],
        "players": np.full(len(matches), played.setup.players),
        "majority_card": finals["majority_card"],
        "rounds": finals["round"],
        "end_reason": finals["end_reason"],
        "ended_by": finals["ended_by"],
        "decisions": finals["decisions"],
    }


def _seats(played: Played) -> Columns:
    seats = played.seats
    game, seat = np.indices(seats.shape)
    columns = {"game": played.matches["number"][game], "seat": seat, "player": played.lineups}
    columns |= {part: seats["score"][part] for part in (*SCORE_PARTS, "bonus", "total", "rank")}
    columns |= {"win": played.wins, "tiles": seats["tiles_taken"], "opened": np.bitwise_count(seats["restaurants"])}
    counts = ("income", "turns", "pigeons_drawn", "coins_spent", "covers", "covered", "built_for_others")
    return {name: values.ravel() for name, values in (columns | {name: seats[name] for name in counts}).items()}


def _objectives(played: Played) -> Columns:
    game, card = np.nonzero(played.finals["fates"]["origin"] != NOT_IN_PLAY)
    fates = played.finals["fates"][game, card]
    claimed, printed = fates["claimed_by"] >= 0, played.setup.rules.objectives.data
    failed = played.seats["score"]["failed"][game, fates["dealt_to"]] >> card & 1 == 1
    return {
        "game": played.matches["number"][game],
        "objective": card,
        "seat": np.where(fates["kept"], fates["dealt_to"], fates["claimed_by"]),
        "status": np.select([claimed, failed], [STATUSES.index("claimed"), STATUSES.index("failed")], 2),
        "points": printed["points"][card] * claimed - printed["penalty"][card] * failed,
        "origin": fates["origin"] - 1,
        "dealt_to": fates["dealt_to"],
        "kept": fates["kept"],
        "round_in": fates["round_in"],
        "round_claimed": np.where(claimed, fates["round_claimed"], -1),
    }


def _majorities(played: Played) -> Columns:
    ruleset, scores = played.setup.ruleset, played.seats["score"]
    known = categories(ruleset, [])["majority"]
    on_card = np.full((len(ruleset.majority_cards), scores["majority_count"].shape[-1]), -1)
    for index, name in enumerate(played.setup.names.majority_cards):
        on_card[index, : len(ruleset.majority_cards[name])] = list(map(known.index, ruleset.majority_cards[name]))
    majority = np.broadcast_to(on_card[played.finals["majority_card"]][:, None], scores["majority_count"].shape)
    game, seat, _ = where = np.nonzero(majority >= 0)
    return {
        "game": played.matches["number"][game],
        "seat": seat,
        "majority": majority[where],
        "count": scores["majority_count"][where],
        "points": scores["majority_points"][where],
    }


def _restaurants(played: Played) -> Columns:
    every = played.finals["openings"]
    game, number = np.nonzero(np.arange(every.shape[1]) < played.finals["opened"][:, None])
    openings = every[game, number]
    has_powers = any(card.powers for card in played.setup.ruleset.restaurants.values())
    columns = {
        "game": played.matches["number"][game],
        "seat": openings["owner"],
        "restaurant": openings["kind"],
        "round": openings["round"],
        "x": openings["cell"] % STRIDE,
        "y": openings["cell"] // STRIDE,
        "number": number,
        "terraces": openings["terraces"],
        "boxed_in": openings["boxed_in"],
    }
    if has_powers:
        columns["powers_used"] = played.finals["times_used"][game, number].sum(axis=1)
    return columns


def _rounds(played: Played) -> Columns:
    return {name: played.rounds[name] for name in ("game", "round", "seat", "score", "income", "tiles")}


def _pigeons(played: Played) -> Columns:
    seats = played.seats
    drawn = seats["played"] + seats["playable"] + seats["fresh"]
    game, seat, pigeon = where = np.nonzero(drawn)
    number = played.matches["number"][game]
    return {"game": number, "seat": seat, "pigeon": pigeon, "drawn": drawn[where], "played": seats["played"][where]}


def _terraces(played: Played) -> Columns:
    detailed = played.matches["notes_rounds"]
    octets = np.ascontiguousarray(played.seats["tiles"][detailed]).view(np.uint8).ravel()
    filled = np.flatnonzero(octets != 0).astype(np.int32)  # few are, so only those are unpacked
    bits = np.flatnonzero(np.unpackbits(octets[filled], bitorder="little").view(bool)).astype(np.int32)
    cell = filled[bits >> 3] << 3 | bits & 7
    board = cell // CELLS
    game = board // played.setup.players
    return {
        "game": played.matches["number"][detailed][game],
        "seat": board - game * played.setup.players,
        "x": cell & STRIDE - 1,
        "y": (cell & CELLS - 1) // STRIDE,
    }


def _moves(played: Played) -> Columns:
    starts = np.concatenate([[0], np.cumsum(played.finals["decisions"])]).astype(np.int32)
    return {"game": played.matches["number"], "moves": pa.ListArray.from_arrays(starts, played.moves)}


_TABLES = {
    "games": _games,
    "seats": _seats,
    "objectives": _objectives,
    "majorities": _majorities,
    "restaurants": _restaurants,
    "rounds": _rounds,
    "pigeons": _pigeons,
    "terraces": _terraces,
    "moves": _moves,
}
