import inspect
import json
import re
import subprocess
import sys

import pytest

import banquete as bq
from banquete import cli
from tests.helpers import command


@pytest.mark.parametrize("name", [name for name in cli.app if not name.startswith("-")])
def test_the_help_explains_every_argument_of_the_function_in_plain_words(name, capsys):
    cli.app([name, "--help"])
    text = capsys.readouterr().out
    assert not re.search(r"<\w+>|\b(BOOL|STR|INT|LIST)\b", text)
    for key, each in inspect.signature(getattr(bq, name)).parameters.items():
        assert (key.upper() if each.kind == each.VAR_POSITIONAL else f"--{key.replace('_', '-')}") in text
    assert all(each.parameter.help for each in cli.app[name].assemble_argument_collection(parse_docstring=True))


def test_flags_reach_the_function_as_they_were_typed():
    line = "sweep a=1..2 b=[1,2],[3,4] --set x=[1] --set y=2 --games 9 --seats 2,3 --games 5"
    assert cli.app.parse_args(line.split())[1].arguments == {
        "keys": ["a=1..2", "b=[1,2],[3,4]"],
        "set": ["x=[1]", "y=2"],
        "seats": "2,3",
        "games": 5,
    }
    assert cli.app.parse_args("balance --tolerance seat=0.1 --targets t.toml")[1].arguments == {
        "targets": ["seat=0.1", "t.toml"]
    }


@pytest.mark.parametrize("arguments", [["--help"], ["rules", "published", "--json"], ["players"]])
def test_quick_commands_load_no_numba(arguments):
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "banquete", *arguments], capture_output=True, text=True
    )
    assert result.returncode == 0 and "cyclopts" in result.stderr and "numba" not in result.stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("simulate --players balanced,rushr", "did you mean 'rusher'"),
        ("simulate --players balanced", "2 to 4 players"),
        ("simulate --games 0", "games must be"),
        ("simulate --seed -1", "seed must be"),
        ("simulate --players missing.py:play,random", "cannot read it"),
        ("study --gams 5", "Did you mean --games"),
        ("study --games many", "--games"),
        ("study --lang fr", "unknown language"),
        ("report nowhere", "no such folder"),
        ("replay nowhere.json", "cannot read it"),
        ("compare banquete", "needs a second ruleset"),
        ("sweep rules.hand_limit=0..3", "rules.hand_limit"),
    ],
)
def test_bad_input_exits_2_with_one_line_and_writes_nothing(tmp_path, line, cause):
    result = command(*line.split(), cwd=tmp_path)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr and not list(tmp_path.iterdir())


def test_simulate_report_and_replay(tmp_path):
    played = command(
        "simulate", "--players", "balanced,rusher", "--games", 40, "--set", "rules.hand_limit=8", cwd=tmp_path
    )
    folder = tmp_path / played.stdout.splitlines()[-1]
    assert "40/40 games" in played.stderr and bq.load(folder).ruleset.rules.hand_limit == 8
    assert command("report", folder).stdout.splitlines()[-1] == str(folder / "report.pdf")
    assert json.loads((folder / "findings.json").read_text(encoding="utf-8"))["format"] == 1
    story = command("replay", folder, "--game", 3).stdout
    assert "Round 2" in story and "(for income" in story and "First place" in story


def test_a_users_own_analysis_py_is_pointed_out(tmp_path):
    (tmp_path / "analysis.py").write_text("import banquete")
    result = subprocess.run([sys.executable, "analysis.py"], cwd=tmp_path, capture_output=True, text=True)
    assert "analysis.py shadows Banquete's own package" in result.stderr
