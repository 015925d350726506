"""The files that `price` writes beside its PDF."""

import logging
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from analysis.checks.estimates import DECKS
from analysis.pricing.price_list import PriceList
from reports.cell_formats import as_csv
from sims.errors import InputError
from sims.files.output import write_beside_edits
from sims.rules.loading import changed
from sims.rules.starter import checked_workbook
from sims.rules.variant_file import write_variant
from sims.rules.workbook_writing import table_as_workbook


def write_price_files(priced: PriceList, table: pd.DataFrame, folder: Path) -> list[Path]:
    """Writes the price list, and the priced rules as TOML and as a workbook in which the changes are marked."""
    cells = table.astype(object).where(table.notna(), "").to_numpy().tolist()
    lines = [list(table.columns), *cells]
    written = [
        write_beside_edits(folder / "prices.xlsx", table_as_workbook("prices", lines), False),
        write_beside_edits(folder / "prices.csv", as_csv([table]), False),
        write_variant(folder / "priced.toml", priced.ruleset, priced.prices.changes),
    ]
    path = folder / "priced.xlsx"
    try:
        content = checked_workbook(changed(priced.ruleset, priced.prices.changes), path, former=priced.ruleset)
    except InputError as error:
        logging.getLogger(__name__).warning("%s", error)
        return written
    return [*written, write_beside_edits(path, content, False)]


def with_cells(table: pd.DataFrame, priced: PriceList, cells: Mapping[tuple[str, str], dict[str, str]]) -> pd.DataFrame:
    """Adds the column `cells`: where in the user's own sheet each of a card's changes is to be made."""
    by_card = {}
    for (kind, name), price in priced.prices.by_card.items():
        own = cells.get((DECKS[kind], name), {})
        parts = [key.removeprefix(f"{DECKS[kind]}.{name}").split(".")[1:2] for key in price.changes]
        if price.outcome != "cut" and kind == "majority":
            parts = [["majorities"]] * len(parts)
        places = [own.get(part[0] if part else "name", own["name"]) for part in parts if own]
        by_card[DECKS[kind], name] = "; ".join(dict.fromkeys(places))
    return table.assign(cells=[by_card.get(card, "") for card in zip(table["deck"], table["card"])])
