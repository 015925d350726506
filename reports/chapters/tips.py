"""What the tested rules of thumb say on one topic."""

from analysis.experiments.tips import tip_gains, topic_of
from reports.chapters.writer import ChapterWriter


def tell_tips_on(writer: ChapterWriter, topic: str) -> None:
    """Nothing, in a run without experiments."""
    if figures := tip_gains(writer.evidence):
        tried, tested = (
            [each for each in writer.borrow(one).solid() if topic_of(each.subject["tip"]) == topic] for one in figures
        )
        if advice := [each for each in tested if each.row["is_advice"]]:
            writer.tell("tip_helped", gain=advice[0])
        elif tried:
            writer.rest_on(tried)
            writer.tell(f"no_tip_on_{topic}")
