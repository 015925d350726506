"""The table's messages, which are in the TOML files of this folder, beside those of the reports."""

from pathlib import Path

from reports.wording import Words


class TableWords(Words):
    folders = (*Words.folders, Path(__file__).parent)

    def group(self, name: str) -> dict[str, str]:
        """Gives the messages of a group as they are written, for a page to fill in."""
        messages = {}
        for full_key, texts in self.messages.items():
            group, _, key = full_key.partition(".")
            if group == name:
                messages[key] = texts[self.lang]
        return messages
