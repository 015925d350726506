"""The files that `price` writes beside its PDF."""

import logging
from pathlib import Path

import pandas as pd

from analysis.checks.estimates import DECKS
from analysis.pricing.price_list import PriceList
from reports.cell_formats import as_csv
from sims.files.output import write_beside_edits
from sims.rules.loading import changed
from sims.rules.marked_workbook import EDITABLE, CardRows, marked_copy
from sims.rules.variant_file import write_variant
from sims.rules.workbook_writing import table_as_workbook


def write_price_files(priced: PriceList, table: pd.DataFrame, rows: CardRows, folder: Path) -> list[Path]:
    """Writes the price list and the priced rules. `rows` say where in a spreadsheet each card was read from."""
    cells = table.astype(object).where(table.notna(), "").to_numpy().tolist()
    lines = [list(table.columns), *cells]
    return [
        write_beside_edits(folder / "prices.xlsx", table_as_workbook("prices", lines), False),
        write_beside_edits(folder / "prices.csv", as_csv([table]), False),
        write_variant(folder / "priced.toml", priced.ruleset, priced.prices.changes),
        *_marked_copies(priced, rows, folder),
    ]


def _marked_copies(priced: PriceList, rows: CardRows, folder: Path) -> list[Path]:
    """Writes a copy of each workbook with its prices marked, and warns of any change that no cell holds."""
    after = changed(priced.ruleset, priced.prices.changes)
    missing = {(DECKS[kind], name) for (kind, name), price in priced.prices.by_card.items() if price.changes}
    books = dict.fromkeys(row.path for row in rows.values() if row.tab)
    written: list[Path] = []
    for path in books:
        if path.suffix.lower() not in EDITABLE:
            continue
        rows_in_book = {card: row for card, row in rows.items() if row.path == path}
        content, whole = marked_copy(path, rows_in_book, priced.ruleset, after)
        name = f"priced-{len(written) + 1}.xlsx" if written else "priced.xlsx"
        written.append(write_beside_edits(folder / name, content, False))
        missing -= whole
    if books and missing:
        names = ", ".join(sorted(f"{table}.{name}" for table, name in missing))
        logging.getLogger(__name__).warning("No XLSX cell holds the change to %s. It is in priced.toml.", names)
    return written
