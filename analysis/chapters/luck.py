"""How much of a result is the deal, and how much the player. All of it comes from a study's experiments."""

import pandas as pd

from analysis import worth
from analysis.chapter import Chapter
from analysis.chapters.board import boxed_in_win_share
from analysis.chapters.strategies import player_win_share
from analysis.chapters.tension import close_finish, early_income_win_share
from analysis.draft import Answer, Draft, even_share, zero
from analysis.inquiry import Inquiry
from analysis.logs import Logs
from analysis.tally import Seen, each_of, tally_together

DECKS = ("resources", "objectives", "pigeons", "majority")


def variance_shares(inquiry: Inquiry) -> pd.DataFrame | None:
    """First-order Sobol indices of a seat's lead: its correlation with the same game when one source is kept."""
    arms = inquiry.experiments("luck-")
    if set(arms) != {"none", *DECKS}:
        return None

    def observe(base: Logs, nothing_kept: Logs, *one_kept: Logs) -> Seen:
        lead, unlucky = base.seats["lead"], nothing_kept.seats["lead"]
        shares = {"players": lead * unlucky}
        shares |= {deck: lead * (logs.seats["lead"] - unlucky) for deck, logs in zip(DECKS, one_kept)}
        shares["rest"] = lead * lead - sum(shares.values())
        seen = each_of(base.seats[["at", "players"]], "cause", shares)
        return seen._replace(weights=pd.concat([lead * lead] * len(shares)))

    return tally_together([inquiry.run, *(arms[name].run for name in ("none", *DECKS))], "edge", ("cause",), observe)


def write(inquiry: Inquiry) -> Chapter:
    draft = Draft("luck", inquiry)
    draft.ask("ladder")
    if rungs := inquiry.experiments("ladder-"):
        _ladder(draft, list(rungs.values()))
    else:
        draft.note("needs_study")

    draft.ask("luck")
    if (shares := variance_shares(inquiry)) is None:
        draft.note("needs_full_study")
        return draft.done()
    causes = draft.add("variance_share", "share", ("cause",), shares, "experiment")
    decks = [each for each in causes.at(draft.most) if each.subject["cause"] in DECKS]
    draft.show(causes.at(cause="players"), sorted(decks, key=lambda each: -each.estimate)[:2])
    draft.note("variance")
    draft.dots(causes, causes.at(cause="players"), "variance", reference=zero)

    draft.ask("mechanics")
    if bans := worth.mechanics(draft):
        draft.show(bans[0].lowest(), bans[1].lowest(draft.most))
        draft.note("bans")
        draft.dots(bans[0], bans[0].lowest(), "lead", reference=zero)
    if boxed := inquiry.experiment("claims"):
        _reviewers_claims(draft, boxed)
    return draft.done()


def _ladder(draft: Draft, rungs: list[Inquiry]) -> None:
    tables = []
    for rung in rungs:
        stronger, weaker = rung.run.players
        table = rung.table(player_win_share)
        tables.append(table.loc[table["player"] == stronger].assign(rival=weaker, verdict="info"))
    ladder = draft.add("ladder", "share", ("player", "rival"), pd.concat(tables), "experiment")
    draft.show(ladder.at(draft.most))
    draft.dots(ladder, ladder.findings, "ladder", reference=even_share, ranked=False, colours=None)


def _reviewers_claims(draft: Draft, boxed: Inquiry) -> None:
    """Each claim is turned into a figure and a threshold, which the note beside it states."""
    draft.ask("claim_luck")
    if (shares := variance_shares(boxed)) is not None:
        table = shares.query("cause == 'players'").assign(says="variance_share")
        skill = draft.add("published_variance_share", "share", ("cause",), table, "experiment")
        _rule_on(draft, "luck", skill, (table["high"] < 0.5).all(), (table["low"] > 0.5).all())

    draft.ask("claim_three")
    close = draft.answer(close_finish, boxed, "published_")
    three, others = close.table.query("players == 3"), close.table.query("players != 3")
    _rule_on(
        draft, "three", close, three["low"].min() > others["high"].max(), three["high"].max() < others["low"].max()
    )

    draft.ask("claim_crowd")
    for costs in worth.effects(boxed, "banned", "mechanic", [worth.subject_lead]):
        costs = costs[costs["players"] == costs["players"].max()].assign(says="ban_cost")
        is_crowd = costs["mechanic"] == "pigeon/crowd"
        crowd, rest = costs[is_crowd], costs[~is_crowd]
        answer = draft.add("published_ban_cost", "gain", ("mechanic",), costs, "experiment")
        _rule_on(
            draft, "crowd", answer, crowd["high"].max() < rest["low"].min(), crowd["low"].min() > rest["high"].min()
        )

    draft.ask("claim_income")
    early = draft.answer(early_income_win_share, boxed, "published_")
    halfway = (1 + 1 / early.table["players"]) / 2
    _rule_on(draft, "income", early, (early.table["low"] > halfway).all(), (early.table["high"] < halfway).all())
    draft.show(draft.answer(boxed_in_win_share, boxed, "published_").findings[-1:])


def _rule_on(draft: Draft, claim: str, evidence: Answer, holds: bool, fails: bool) -> None:
    draft.show(evidence.findings)
    draft.note(f"claim_{claim}", ruling=draft.words("ruling." + ("holds" if holds else "fails" if fails else "open")))
