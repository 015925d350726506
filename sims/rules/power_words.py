"""Reads a power from words: those that its card prints, or the short form `each_turn, if last: draw 1`.

A power comes back as the keys of a ruleset. It has no `when` if its words give none.
"""

import re
import tomllib
from collections.abc import Collection
from functools import cache
from typing import Any

from sims.errors import InputError, quoted, unknown
from sims.files.text import fold
from sims.rules import cells
from sims.rules.naming import PRINTED_POWERS, referred_to
from sims.rules.vocabulary import DECOR, EFFECTS, HALVES, MAJORITIES, PLACES, WHENS

Keys = dict[str, Any]

NUMBER = r"-?\d+(?:[.,]\d+)?"
_NARROWING = r"\([^()]*[^\W\dx][^()]*\)"  # as in `tiles (north)`; a row's name may hold a digit
_FOR_EACH = r"per|for each|for every|por cada"
_IF = r"only if|if|while|with|solo si|sólo si|si|con"
_CLAUSE = rf"((?:(?!\b(?:{_FOR_EACH}|{_IF})\b)[^,:;])+)"
_AT_LEAST = r">=|≥|at[ _]least|or more|al menos|o más"
_AT_MOST = r"<=|≤|at[ _]most|or fewer|or less|un máximo de|como mucho|o menos"
_PLACE_WORDS = {"first": "first|primero", "last": "last|último|ultimo"}


@cache
def _printed(group: str) -> list[tuple[str, re.Pattern[str]]]:
    """Each message of a group, in each language, with its key and as a pattern. The longest come first."""
    messages = tomllib.loads(PRINTED_POWERS.read_text(encoding="utf-8"))[group]
    texts = [(key, text) for key, in_each_language in messages.items() for text in in_each_language.values()]
    patterns = []
    for key, text in sorted(texts, key=lambda message: -len(message[1])):
        pattern = re.escape(text).replace(r"\{count\}", r"(?P<count>-?\d+)")
        pattern = re.sub(r"\\{(\w+)\\}", r"(?P<\1>.+?)", pattern)
        pattern = re.sub("[“”«»]", '[“”«»"]?', pattern).replace("'", "['’]")
        patterns.append((key, re.compile(rf"(?<!\w){pattern}(?!\w)", re.IGNORECASE)))
    return patterns


def read_powers(text: str) -> list[Keys]:
    """A full stop ends a power, and so does a line break before a new moment."""
    sentences: list[str] = []
    for sentence in filter(str.strip, re.split(r"\.(?!\d)", text)):
        first, *lines = sentence.strip().splitlines()
        sentences.append(first)
        for line in lines:
            if _moment_and_rest(line, WHENS)[0]:
                sentences.append(line)
            else:
                sentences[-1] += f"\n{line}"
    return [read_power(sentence, WHENS) for sentence in sentences]


def read_power(text: str, moments: Collection[str]) -> Keys:
    when, text = _moment_and_rest(text, moments)
    power: Keys = {"when": when} if when else {}
    effects = []
    for key, pattern in _printed("does"):
        for match in pattern.finditer(text):
            name = key.removesuffix("_one").removesuffix("_less")
            number = int(match.groupdict().get("count", 1))
            if name in EFFECTS:
                effects.append((name, -number if "_less" in key else number))
        text = pattern.sub(",", text)

    text = _take_terms(text, power)
    for name, number in numbered(text, "draw 2"):
        effects.append((known("effect", "effect", name, EFFECTS), number))
    if not effects:
        raise InputError("it names no effect; give each one a number, as in draw 2")
    if len(dict(effects)) < len(effects):
        raise InputError("it gives an effect twice")
    return power | {"effects": dict(effects)}


def read_moment(text: str, moments: Collection[str]) -> str:
    when, rest = _moment_and_rest(text, moments)
    return when if when and not rest else known("when", "moment", text, moments)


def _moment_and_rest(text: str, moments: Collection[str]) -> tuple[str, str]:
    text = text.strip()
    for key, pattern in _printed("acts"):
        when = key if key in (*WHENS, "drawn") else "kept"
        match = pattern.match(text)
        if match and when in moments:
            return when, text[match.end() :].lstrip(" ,:")
    first, *rest = re.split("[,:]", text, maxsplit=1)
    when = referred_to("when", fold(first), moments) or ""
    return when, "".join(rest).strip() if when else text


def _take_terms(text: str, power: Keys) -> str:
    """Gives the power its condition and its `per`, and returns the text without them."""
    extras: Keys = {}
    for key, pattern in _printed("terms"):
        match = pattern.search(text)
        if not match or "counted" in pattern.groupindex:
            continue
        text = text.replace(match[0], ",", 1)
        if key in PLACES:
            add_once(power.setdefault("only_if", {}), {"place": key})
        elif key != "claims":  # which only spells out what such a card does anyway
            keys = extras if key.startswith("up_to") else power
            keys[key.removesuffix("_one")] = int(match.groupdict().get("count", 1))

    # A printed count may hold a word that would start a clause.
    for key, pattern in _printed("counted"):
        if re.search(r" (with|con) ", pattern.pattern.replace("\\", "")):
            text = pattern.sub(_count_key(key), text)

    terms = re.compile(rf"(?i)(?<![\w-])(?:({_FOR_EACH})|{_IF}) {_CLAUSE}")
    for match in terms.finditer(text):
        if match[1]:
            add_once(power, {"per": read_per(match[2]) | extras})
        else:
            add_once(power.setdefault("only_if", {}), read_condition(match[2]))
    if extras and "per" not in power:
        raise InputError("it says how many times at most, but not for each of what")
    return terms.sub(",", text).strip(" .") if power.keys() - {"when"} else text


def add_once(keys: Keys, others: Keys) -> None:
    for key, value in others.items():
        if keys.setdefault(key, value) != value:
            raise InputError(f"it says two different things for {key!r}")


def read_condition(text: str) -> Keys:
    """Reads `last`, `at least 2 neighbours` or `cards <= 3`, or several of them with commas between."""
    condition: Keys = {}
    for clause in filter(str.strip, re.split(r"(?i)[,;]| (?:and|y) (?!coins|monedas)", text)):
        clause = re.sub(rf"(?i)^(?:{_IF}) ", "", clause.strip())
        add_once(condition, _place(clause) or _bound(clause))
    return condition


def _place(clause: str) -> Keys:
    for key, pattern in _printed("terms"):
        if key in PLACES and any(pattern.fullmatch(f"{word} {clause}") for word in ("if", "si")):
            return {"place": key}
    for place, words in _PLACE_WORDS.items():
        if re.fullmatch(rf"(?i)(you are |eres |vas )?(in |el )?(place )?({words})( place| in points)?", clause):
            return {"place": place}
    return {}


def _bound(clause: str) -> Keys:
    for bound, words in (("at_most", _AT_MOST), ("at_least", _AT_LEAST)):
        rest, found = re.subn(f"(?i){words}", " ", clause)
        if found:
            ((name, number),) = numbered(re.sub(r"(?i)^(you have|tienes) ", "", rest.strip()), "at least 2 neighbours")
            return read_count(name) | {bound: number}
    raise InputError(f"cannot read the condition {quoted(clause)}; write first, last, or as in at least 2 neighbours")


def read_per(text: str) -> Keys:
    """Reads `neighbours`, `3 tiles` or `tiles, up to 5 times`."""
    per: Keys = {}
    for key, pattern in _printed("terms"):
        match = pattern.search(text) if key.startswith("up_to") else None
        if match:
            per["up_to"] = int(match.groupdict().get("count", 1))
            text = text.replace(match[0], "")
    text = re.sub(rf"(?i)^({_FOR_EACH}|every|each|cada) ", "", text.strip(" ,"))
    match = re.fullmatch(r"(?s)(\d+) +(.+)", text)
    return read_count(match[2]) | {"every": int(match[1])} | per if match else read_count(text) | per


def read_count(text: str) -> Keys:
    """A count, and after it whatever narrows it: `tiles (north)`, `restaurants: small`."""
    text = " ".join(text.split())
    for key, pattern in _printed("counted"):
        if pattern.fullmatch(text):
            return {"count": _count_key(key)}
    for _, pattern in _printed("narrowed"):
        match = pattern.fullmatch(text)
        if match:
            return read_count(match["counted"]) | _narrowing(match["name"])
    words = re.sub(r"[():]", " ", text).split()[:12]
    for size in range(len(words), 0, -1):
        name = referred_to("majority", fold(" ".join(words[:size])), MAJORITIES)
        if name:
            return {"count": name} | _narrowing(" ".join(words[size:]))
    raise unknown("count", text, MAJORITIES)


def _count_key(message: str) -> str:
    return message.removesuffix("_one").removesuffix("_here")


def _narrowing(text: str) -> Keys:
    if not text:
        return {}
    place = referred_to("majority", fold(text), (*HALVES, *DECOR))
    if not place:
        return {"row": fold(text)}
    return {"half": place} if place in HALVES else {"decor": place}


def numbered(text: str, example: str) -> list[tuple[str, int]]:
    """Reads a list of names that have a number each."""
    found = []
    for piece in re.split(r"(?i)(?<!\d),|,(?!\d)|[;|\n&]| (?:and|y) (?!coins|monedas)", text):
        if not piece.strip(" :."):
            continue
        numbers = [each for each in re.finditer(f"{_NARROWING}|({NUMBER})", piece) if each[1]]
        if len(numbers) != 1:
            raise InputError(f"cannot read {quoted(piece.strip())}; give each name one number, as in {example}")
        before = piece[: numbers[0].start()]
        after = piece[numbers[0].end() :]
        if before.rstrip().endswith("-"):
            raise InputError(f"the dash in {quoted(piece.strip())} could be a minus sign; write it as in {example}")
        name = re.sub(rf"(?i){_AT_LEAST}|[=+×{{}}]|\bx\b", " ", f"{before} {after}")
        if re.search("[<≤]|at most|fewer|less than", name):
            raise InputError(f"{quoted(piece.strip())} sets a most, and a card can only ask for at least so many")
        name = re.sub(r"(?i)\b(draw|steal|discard) +cards?\b", r"\1", " ".join(name.split()))
        found.append((name.strip(" :"), cells.number(numbers[0][1])))
    return found


def known(kind: str, what: str, name: str, keys: Collection[str]) -> str:
    key = referred_to(kind, fold(name), keys)
    if not key:
        raise unknown(what, name, keys)
    return key
