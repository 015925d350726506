"""What the commands that play games share. Making a `Job` checks it all, before any game is played."""

from pathlib import Path
from typing import Any

from analysis.experiments.experiment import Design
from banquete._jobs.command_line import command_line
from banquete._players import PlayerSource, PlayerSources, each_once, load_player, load_players
from reports.audience import Audience
from sims.errors import InputError, whole_number
from sims.files.values import plain
from sims.players.style import NINE_STYLES
from sims.rules.keys import Settings, parse_settings
from sims.rules.loading import RulesSource, load_ruleset
from sims.rules.schema import Ruleset
from sims.runs.plan import MAX_GAMES, MAX_SEED, player_counts
from sims.runs.workers import Workers

FIELD = (*NINE_STYLES, "champion")


class Job:
    def __init__(
        self,
        *,
        rules: RulesSource | None,
        settings: Settings,
        players: PlayerSources | None,
        seats: Any,
        games: int,
        seed: int,
        out: str | Path | None,
        workers: Workers,
        audience: Audience,
    ) -> None:
        self.rules, self.settings, self.seats, self.out = rules, parse_settings(settings), plain(seats), out
        self.games, self.seed = whole_number("games", games, 1, MAX_GAMES), whole_number("seed", seed, 0, MAX_SEED)
        self.workers, self.audience = workers, audience
        self.given = None if players is None else load_players(players)

    def ruleset(self) -> Ruleset:
        return load_ruleset("banquete" if self.rules is None else self.rules, self.settings)

    def counts_or_largest(self, ruleset: Ruleset) -> list[int]:
        return player_counts(ruleset, self.seats) or ruleset.player_counts[-1:]

    def design(self, reference: PlayerSource | None) -> Design:
        """By default the whole field, at every player count, with `expert` to challenge `champion` as the reference."""
        ruleset, pool = self.ruleset(), each_once(load_players(FIELD) if self.given is None else self.given)
        counts = player_counts(ruleset, self.seats) or ruleset.player_counts
        if reference is None:
            return Design(ruleset, pool, counts, self.games, self.seed, challenger=load_player("expert"))
        strong = load_player(reference)
        if strong.style is None or strong.style.uniform or strong.searches:
            raise InputError(
                f"the reference is a style or a trained player that does not look ahead, not {strong.name!r}"
            )
        return Design(ruleset, pool, counts, self.games, self.seed, reference=strong)

    def command(self, name: str, *arguments: Any, **flags: Any) -> str:
        shared = {
            "rules": self.rules,
            "players": self.given,
            "seats": self.seats,
            "games": self.games,
            "seed": self.seed,
        }
        return command_line(name, *arguments, settings=self.settings, **shared | flags)
