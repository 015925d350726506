"""Times `playtests --check` on exports of two sizes, and on workbooks that are large for other reasons.

python benchmarks/reading.py
"""

import json
import random
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from pathlib import Path

import openpyxl
import psutil

_PLAYER = ("username", "name", "startposition", "color", "score", "new", "rating", "win")
_NAMES = ("Ana", "Luis", "Eva", "José")
_OURS = 0.2  # the share of the plays that are of this game


def _board_game_geek(path: Path, megabytes: int) -> None:
    chance = random.Random(1)
    headings = ["play ID", "game ID", "game name", "date", "location", "length", "comments"]
    with path.open("w", encoding="utf-8") as file:
        print(*headings, *(f"player {n} {key}" for n in range(1, 9) for key in _PLAYER), sep=",", file=file)
        while file.tell() < megabytes * 1e6:
            title = "Dinner in Paris" if chance.random() < _OURS else f"Title {chance.randrange(500)}"
            seats = zip(_NAMES, chance.sample(range(1, 5), 4))
            players = [f",{name},{seat},red,{chance.randrange(40, 120)},0,0,0" for name, seat in seats]
            print(file.tell(), 1, title, "2026-05-01,Home,50,A close game", *players, "," * 31, sep=",", file=file)


def _bg_stats(path: Path, megabytes: int) -> None:
    chance = random.Random(1)

    def play() -> dict[str, object]:
        scores = [{"playerRefId": n, "score": f"{chance.randrange(40, 99)}+9", "seatOrder": n} for n in range(1, 5)]
        title = 0 if chance.random() < _OURS else chance.randrange(1, 500)
        return {"gameRefId": title, "playDate": "2026-05-01 20:00:00", "ignored": False, "playerScores": scores}

    titles = [{"id": n, "name": f"Title {n}" if n else "Dinner in Paris"} for n in range(500)]
    count = int(megabytes * 1e6 / len(json.dumps(play())))
    path.write_text(json.dumps({"games": titles, "plays": [play() for _ in range(count)]}))


def _workbook(path: Path, blank_rows: int, picture: int) -> None:
    book = openpyxl.Workbook()
    for line in (["Seat 1", "Seat 2"], [71, 64]):
        book.worksheets[0].append(line)
    book.save(path)
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    rows = "".join(
        f'<row r="{row}">' + "".join(f'<c r="{letter}{row}" s="0"/>' for letter in "ABCDEFG") + "</row>"
        for row in range(3, blank_rows)
    )
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data.replace(b"</sheetData>", rows.encode() + b"</sheetData>"))
        archive.writestr("xl/media/art.png", random.randbytes(picture))


def _measured(path: Path) -> tuple[float, int]:
    """Seconds from start to exit, and the most memory."""
    line, start, most = [sys.executable, "-m", "banquete", "playtests", str(path), "--check"], time.perf_counter(), 0
    with psutil.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            most = max(most, process.memory_info().rss)
            time.sleep(0.01)
    assert process.returncode == 0, path
    return time.perf_counter() - start, most


def main() -> None:
    files: dict[str, Callable[[Path], None]] = {
        "two rows.xlsx": lambda path: _workbook(path, 0, 0),
        "with 50 MB of pictures.xlsx": lambda path: _workbook(path, 0, 50_000_000),
        "formatted to its last row.xlsx": lambda path: _workbook(path, 1_048_577, 0),
        "BoardGameGeek, 2 MB.csv": lambda path: _board_game_geek(path, 2),
        "BoardGameGeek, 20 MB.csv": lambda path: _board_game_geek(path, 20),
        "BG Stats, 2 MB.json": lambda path: _bg_stats(path, 2),
        "BG Stats, 20 MB.json": lambda path: _bg_stats(path, 20),
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, write in files.items():
            write(path := Path(folder, name))
            seconds, memory = _measured(path)
            print(f"{name:32} {seconds:5.1f} s {memory / 1e6:6.0f} MB", flush=True)


if __name__ == "__main__":
    main()
