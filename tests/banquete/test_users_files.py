"""A command leaves only its own answers in a folder, and never loses a file of the user's."""

import shutil
import subprocess

import pypdf
import pytest

import banquete as bq
from sims.files.output import remove_other_answers, write_beside_edits
from tests.helpers import SMALL


def test_a_page_of_the_users_is_kept(small_run, tmp_path):
    page = tmp_path / "g.html"
    page.write_text("mine")
    bq.replay(small_run.path, 0, html=page)
    texts = [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()]
    assert len(texts) == 2 and "mine" in texts


def test_an_earlier_briefs_answers_go_unless_they_were_edited(tmp_path):
    names = ("balanced.toml", "balanced-no-bonus.toml", "balanced-fewest.toml")
    new, _, edited = (write_beside_edits(tmp_path / name, "# a proposal") for name in names)
    edited.write_text("# mine")
    remove_other_answers(tmp_path, [new])
    assert sorted(tmp_path.glob("*.toml")) == [edited, new]


def has_an_emoji_font():
    return shutil.which("fc-list") and subprocess.run(["fc-list", ":charset=1f355"], capture_output=True).stdout


@pytest.mark.skipif(not has_an_emoji_font(), reason="the system has no font with emoji")
def test_an_emoji_in_a_name_is_printed():
    settings = SMALL | {"restaurants.grill.label": "Grill 🍕"}
    report = bq.price(deck="restaurants", games=60, reference="balanced", set=settings, jobs=1)
    assert any("🍕" in page.extract_text() for page in pypdf.PdfReader(report.pdf).pages)
