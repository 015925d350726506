"""What causes each problem, what would mend it, and which of the printed numbers matter at all."""

from dataclasses import replace

from analysis.checks.estimates import Estimate
from analysis.checks.observing import observed
from analysis.levers.moves import rule_of
from analysis.measures.measured_run import MeasuredRun
from analysis.measures.races import gets_none
from analysis.study.causes import CAUSES, Cause, Problem, causes_of, figure_in, problems_of_play, remedy_steps
from reports.chapter import PlayedCause, PrintedTable
from reports.chapters import lever_effects
from reports.findings import Finding
from reports.wording import Words
from reports.writing.instructions import instructions
from reports.writing.writer import ChapterWriter
from sims.rules.keys import differences, values_by_key
from sims.rules.schema import Ruleset

_MOST_TOLD = 3  # causes of one problem


def write(writer: ChapterWriter) -> None:
    study = writer.study
    writer.ask("causes")
    problems = problems_of_play(study) if study.has_strong_play else []
    causes = [causes_of(study, problem) for problem in problems]
    for problem, own in zip(problems, causes):
        _tell_causes(writer, problem, own)
    _print_causes(writer, [problem[0] for problem in problems], causes)
    _tell_remedy(writer, problems)
    if study.survey:
        lever_effects.write(writer)
    elif not writer.section.answer:
        writer.remark("needs_a_survey")


def _diagnosed(problem: Estimate) -> tuple[str, str]:
    return problem.kind, "all" if problem.kind == "seat" else problem.about


def _tell_causes(writer: ChapterWriter, problem: Problem, causes: list[Cause]) -> None:
    """Names a problem's causes. Until a remedy for several problems is found, its own is to remove the largest."""
    words = writer.words
    worst = problem[0]
    diagnosis = writer.diagnosis(*_diagnosed(worst))
    what = (
        words(f"symptom.{worst.kind}") if words.has(f"symptom.{worst.kind}") else words("symptom.other", figure=worst)
    )
    if not causes:
        if CAUSES.arms(writer.study) or writer.study.survey:
            diagnosis.cause.append(writer.tell("no_cause", what=what))
        return

    findings = [_finding(writer, cause, worst) for cause in causes]
    diagnosis.causes += [PlayedCause(list(cause.changes), then.id) for cause, then in zip(causes, findings)]
    *larger, last = [_cause_name(words, cause, writer.study.ruleset) for cause in causes[:_MOST_TOLD]]
    names = [words("culprit.from").join(larger), last] if larger else [last]
    diagnosis.cause.append(writer.tell("because", what=what, causes=words("culprit.and_from").join(names)))
    writer.rest_on(findings)

    for cause in causes:
        if not any(map(writer.study.tolerances.is_locked, cause.changes)):
            diagnosis.remedy += _as_a_remedy(writer, cause.run, worst)
            break


def _cause_name(words: Words, cause: Cause, ruleset: Ruleset) -> str:
    key, *others = cause.changes
    rule = f"culprit.{key.removeprefix('rules.')}"
    for message in (f"{rule}_{str(values_by_key(ruleset).get(key)).lower()}", rule):
        if not others and words.has(message):
            return words(message)
    return words.keys_name(list(cause.changes))


def _finding(writer: ChapterWriter, cause: Cause, problem: Estimate) -> Finding:
    """Records the problem's figure without a cause. For a race that is over, it is who still gets no card."""
    then = cause.then
    if not then:
        figures = observed(cause.run, gets_none, writer.study.tolerances, "strong").estimates()
        then = next(figure for figure in figures if figure.subject == problem.subject or figure is figures[-1])
    rules = "+".join(dict.fromkeys(key.replace("/", "_") for key in cause.changes))
    (finding,) = writer.include([replace(then, basis="experiment")], "", writer.words, is_verdict=False)
    changes = _instructions(writer, writer.study.ruleset, cause.ruleset)
    writer.chapter.findings[-1] = replace(
        finding, id=f"cause_{finding.id}/{rules}", text=f"{changes} {finding.text}", kind=""
    )
    return writer.chapter.findings[-1]


def _instructions(writer: ChapterWriter, before: Ruleset, after: Ruleset) -> str:
    return " ".join(instructions(writer.words, before, after).values())


def _as_a_remedy(writer: ChapterWriter, run: MeasuredRun, problem: Estimate) -> list[str]:
    then = figure_in(run, problem, writer.study)
    key = "remedy_levels" if problem.kind == "seat" else "remedy_helps"
    outcome = writer.words(f"tell.{key}" if then else "tell.remedy_ends_race", before=problem, then=then)
    return [_instructions(writer, writer.study.ruleset, run.run.ruleset), outcome]


def _cell(writer: ChapterWriter, run: MeasuredRun, problem: Estimate) -> str:
    if problem.players not in run.counts:
        return "–"
    then = figure_in(run, problem, writer.study)
    if not then:
        return writer.words("column.no_race") if problem.kind == "race" else "–"
    return _shown(writer.words, then)


def _shown(words: Words, figure: Estimate) -> str:
    if figure.kind == "race":
        return words.number(figure.estimate / figure.players, "share", figure.margin)
    is_of_a_later_seat = figure.kind == "seat" and figure.subject["seat"] > 0
    return words("column.of_seat", figure=figure) if is_of_a_later_seat else words.figure(figure)


def _table(writer: ChapterWriter, caption: str, problems: list[Estimate], rows: dict[str, MeasuredRun]) -> PrintedTable:
    words = writer.words
    header = [words("column.change")]
    for problem in problems:
        key = f"figure.{problem.name}"
        title = words(key) if words.has(key) else words.format_field(problem, "what")
        has_several_tables = len({other.players for other in problems}) > 1
        header.append(f"{title}, {words('column.at_table', n=problem.players)}" if has_several_tables else title)
    cells = [[words("column.as_printed"), *(_shown(words, problem) for problem in problems)]]
    cells += [[label, *(_cell(writer, run, problem) for problem in problems)] for label, run in rows.items()]
    return PrintedTable(words(f"caption.{caption}", n=problems[0].players), header, cells, in_place=True)


def _print_causes(writer: ChapterWriter, problems: list[Estimate], causes: list[list[Cause]]) -> None:
    """Prints what each confirmed cause does, alone, to every problem at the table where it was played."""
    explained = [problem for problem, own in zip(problems, causes) if own]
    rows = {}
    for cause in (cause for own in causes for cause in own):
        label = _instructions(writer, writer.study.ruleset, cause.ruleset)
        rows[label + " " * cause.run.counts[-1]] = cause.run  # one change may have been played at two tables
    if rows:
        table = _table(writer, "causes", explained, rows)
        merged: dict[str, list[str]] = {}
        for label, *cells in table.rows:
            earlier = merged.get(label.strip(), cells)
            merged[label.strip()] = [new if old == "–" else old for old, new in zip(earlier, cells)]
        writer.print_table(replace(table, rows=[[label, *cells] for label, cells in merged.items()]))


def _tell_remedy(writer: ChapterWriter, problems: list[Problem]) -> None:
    """Prints the changes that were played together, each on top of those before it."""
    study = writer.study
    steps = remedy_steps(study)
    if not steps:
        return
    rulesets = [study.ruleset, *(run.run.ruleset for run in steps)]
    rows: dict[str, MeasuredRun] = {}
    for before, run in zip(rulesets, steps):
        label = _instructions(writer, before, run.run.ruleset)
        rows[writer.words("column.and_then", change=label) if rows else label] = run
    at_its_table = [problem[0] for problem in problems if problem[0].players in steps[-1].counts]
    table = _table(writer, "remedy", at_its_table, rows)

    changed_rules = {rule_of(key) for key in differences(study.ruleset, rulesets[-1])}
    for problem in at_its_table:
        diagnosis = writer.diagnosis(*_diagnosed(problem))
        if any(rule_of(key) in changed_rules for cause in diagnosis.causes for key in cause.keys):
            diagnosis.remedy = _as_a_remedy(writer, steps[-1], problem)
            diagnosis.steps = table
    if len(steps) > 1:
        writer.ask("remedy")
        writer.tell("remedy_steps")
        writer.print_table(table)
