"""The table's messages, which are in the TOML files of this folder, beside those of the reports."""

from pathlib import Path

from reports.wording import Words


class TableWords(Words):
    folders = (*Words.folders, Path(__file__).parent)

    def group(self, name: str) -> dict[str, str]:
        """Its messages as they are written, for a page to fill in."""
        found = ((key.partition("."), texts) for key, texts in self.messages.items())
        return {key: texts[self.lang] for (group, _, key), texts in found if group == name}


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
