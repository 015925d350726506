"""All that the server was started with, and what its first screen shows."""

from dataclasses import dataclass, field
from typing import Any

from banquete._table.refusals import Refusal
from banquete._table.store import RETRY, GameStore, Summary
from banquete._table.warm_up import PARTS
from banquete._table.words import TableWords
from reports.front.setting import about_rules
from reports.wording import capital
from sims.players.player import Player
from sims.rules.schema import Ruleset


@dataclass
class Lobby:
    rulesets: dict[str, Ruleset]  # by the name that the page shows; the first is the usual one
    bots: dict[str, Player]
    lineup: list[str | None]  # for a new game: each seat's bot, or None for a person
    lang: str | None  # None follows the browser
    store: GameStore
    preparing: list[str] = field(default_factory=list)  # what is still to be compiled

    def ruleset(self, name: str | None) -> Ruleset:
        if name is not None and name not in self.rulesets:
            raise Refusal("no_rules", name=name)
        return self.rulesets[name or next(iter(self.rulesets))]

    def label(self, ruleset: Ruleset, words: TableWords) -> str:
        """Names a ruleset. A saved game keeps its own rules, which may no longer be those of the file of that name."""
        name = next((name for name, offered in self.rulesets.items() if offered == ruleset), None)
        if name:
            return name
        return words("report.modified", rules=ruleset.name) if ruleset.name in self.rulesets else ruleset.name

    def shown(self, words: TableWords) -> dict[str, Any]:
        """Returns the data of the first screen: its words, the usual line-up, and the rulesets and bots on offer."""
        return {
            "lang": words.lang,
            "lineup": self.lineup,
            "preparing": self.preparing,
            "parts": len(PARTS),
            "words": words.group("play") | words.group("review"),
            "rulesets": [
                {"name": name, "counts": ruleset.player_counts, "text": " ".join(about_rules(ruleset, words))}
                for name, ruleset in self.rulesets.items()
            ],
            "bots": {
                name: {
                    "name": capital(words.name("player", name)),
                    "text": _about_bot(name, words),
                }
                for name in self.bots
            },
        }

    def saved_game(self, summary: Summary, words: TableWords) -> dict[str, Any]:
        """Returns a saved game's entry in the first screen's list: who plays, by which rules, and how it stands."""
        names = summary.seating.names(words)
        standing = words("saved.round", round=summary.round) if summary.round else words("play.set_up")
        if summary.winners:
            winners = words.listed(names[seat] for seat in summary.winners)
            standing = words("saved.won", names=winners, round=summary.round)
        title = ", ".join(names)
        return {
            "name": summary.name,
            "title": words("saved.retry", title=title) if summary.name.startswith(f"{RETRY}-") else title,
            "is_over": bool(summary.winners),
            "standing": standing,
            "rules": self.label(summary.ruleset, words),
            "saved_at": summary.saved_at,
        }


def _about_bot(name: str, words: TableWords) -> str:
    for key in (f"bot.{name}", f"style.{name}"):
        if words.has(key):
            return words(key)
    return ""
