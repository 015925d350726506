"""The table's messages, which are in `words.toml`, beside those of the reports."""

from pathlib import Path

from reports.wording import Words


class TableWords(Words):
    folders = (*Words.folders, Path(__file__).parent)
