"""Other ways in which the rules could have been read, and the verdicts that change under other conditions."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import pandas as pd

from analysis.checks.estimates import Estimate
from analysis.checks.evidence import Evidence
from analysis.experiments.experiment import Arm, Design, Experiment
from sims.rules.loading import load_ruleset


def _readings(design: Design) -> Iterator[Arm]:
    ruleset, rules = design.ruleset, design.ruleset.rules
    changes: dict[str, dict[str, object]] = {
        "end_timing": {"rules.end_timing": "finish_round" if rules.end_timing == "immediate" else "immediate"},
        "mirror_shapes": {"rules.mirror_shapes": not rules.mirror_shapes},
    }
    if rules.terrace_scoring == "per_tile" and ruleset.rows == load_ruleset("banquete").rows:
        changes["printed_rows"] = {"rows": load_ruleset("published").as_data()["rows"]}
    for name, settings in changes.items():
        plan = replace(design.mixed, ruleset=load_ruleset(ruleset, settings))
        yield Arm(name, f"reading-{name}", plan, design.share(1 / 2))


READINGS = Experiment("readings", _readings)


@dataclass(frozen=True)
class Flips:
    """The same checks in two runs, each as a pair: here and there."""

    pairs: list[tuple[Estimate, Estimate]]

    @classmethod
    def between(cls, here: Evidence, there: Evidence) -> "Flips":
        theirs = {each.id: each for each in there.verdicts}
        return cls([(each, theirs[each.id]) for each in here.verdicts if each.id in theirs])

    @property
    def settled(self) -> list[tuple[Estimate, Estimate]]:
        return [(here, there) for here, there in self.pairs if "inconclusive" not in (here.verdict, there.verdict)]

    @property
    def flipped(self) -> list[tuple[Estimate, Estimate]]:
        """Worst first."""
        pairs = [(here, there) for here, there in self.settled if here.verdict != there.verdict]
        return sorted(pairs, key=lambda pair: -max(pair[0].severity, pair[1].severity))

    @property
    def shaken(self) -> int:
        return sum(here.verdict == "problem" and there.verdict == "inconclusive" for here, there in self.pairs)

    def table(self) -> pd.DataFrame:
        rows = [(a.id, a.verdict, a.estimate, b.verdict, b.estimate) for a, b in self.pairs]
        return pd.DataFrame(rows, columns=["id", "verdict", "estimate", "other_verdict", "other_estimate"])
