"""What the tested rules of thumb say on one topic."""

from analysis.study.tips import tip_gains, topic_of
from reports.findings import Finding
from reports.writing.answer import Answer
from reports.writing.writer import ChapterWriter


def advice_among(tested: Answer) -> Answer:
    return tested.where(tested.table["is_advice"])


def tell_tips_on(writer: ChapterWriter, topic: str) -> None:
    """Tells a tip on the topic that helped, or that none did. A run without experiments tells nothing."""

    def on_topic(answer: Answer) -> list[Finding]:
        return [finding for finding in answer.with_enough_deals() if topic_of(finding.subject["tip"]) == topic]

    figures = tip_gains(writer.study)
    if not figures:
        return
    tried, tested = map(writer.look_up, figures)
    advice = on_topic(advice_among(tested))
    if advice:
        writer.tell("tip_helped", gain=advice[0])
        return
    idle = on_topic(tried)
    if idle:
        writer.rest_on(idle)
        writer.tell(f"no_tip_on_{topic}")
