"""Cuts a notice into names, and tells those of the list from those that only say where others are."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from geocordon.data.folding import UNSPACED_SCRIPTS
from geocordon.gis.gazetteer.finding import tidy
from geocordon.gis.gazetteer.names import Meaning, holds, only_type_word
from geocordon.gis.gazetteer.rows import Row
from geocordon.gis.gazetteer.words import plain, words

_BULLET = re.compile(r"^(?:[-–—•*○●□■▪]|\(?(?:\d{1,3}|[a-z])\)|\d{1,3}\.(?=\s))\s*")
_COUNT = re.compile(r"\d+ ?(?:개|个|個)")  # 등 8개 현
_SEPARATOR = re.compile(r"([;。]|(?<!\b[A-Z]{2}):|:(?!\w)|[,、・·ㆍᆞ/|&])")
_TOKEN = re.compile(rf"\s+|及び|[{UNSPACED_SCRIPTS}]|[^\s{UNSPACED_SCRIPTS}]+")
_UNSPACED = re.compile(f"[{UNSPACED_SCRIPTS}]")
_MOST_JOINED = 5
_MOST_TOKENS = 80

Lookup = Callable[[str], list[Meaning]]


class Chunk(NamedTuple):
    """The text between two separators."""

    text: str
    line: int
    clause: int
    is_heading: bool  # a colon follows it


@dataclass(eq=False)
class Item:
    text: str
    meanings: list[Meaning]
    chunk: Chunk
    joint: str = ""  # what stands before it: "links", "within", or only a separator
    hint: str = ""  # the plural type word that speaks for it
    parents: list[Item] = field(default_factory=list)
    children: list[Item] = field(default_factory=list)
    dropped: list[Meaning] = field(default_factory=list)  # all its meanings, where none is in its parents
    doubts: list[Meaning] = field(default_factory=list)  # what else it may be than a name of the list

    @property
    def is_parent(self) -> bool:
        return bool(self.children)

    def narrow(self, test: Callable[[Row], bool]) -> None:
        """Keep the meanings that pass, if any do."""
        self.keep_best(lambda meaning: test(meaning.row))

    def keep_best(self, score: Callable[[Meaning], int]) -> None:
        best = max(map(score, self.meanings), default=0)
        self.meanings = [meaning for meaning in self.meanings if score(meaning) == best]

    def keep_holders(self) -> None:
        self.keep_best(lambda meaning: sum(child.inside([meaning]) != [] for child in self.children))

    def drop_all(self) -> None:
        self.dropped, self.meanings = self.dropped or self.meanings, []

    def inside(self, wholes: Sequence[Meaning]) -> list[Meaning]:
        return [each for each in self.meanings if any(holds(whole.row, each.row) for whole in wholes)]

    def adopt(self, children: Sequence[Item]) -> None:
        self.keep_best(lambda meaning: meaning.fit)
        for child in children:
            self.children.append(child)
            child.parents.append(self)
            if inside := child.inside(self.meanings):
                child.meanings = inside
            elif self.meanings:
                child.drop_all()


def split_notice(text: str) -> Iterator[Chunk]:
    clause = 0
    for line, written in enumerate(text.splitlines()):
        written = _COUNT.sub("", _BULLET.sub("", tidy(written.strip().replace("\t", ","))))
        parts = _SEPARATOR.split(written)
        for part, separator in zip(parts[::2], [*parts[1::2], ";"], strict=True):
            if any(map(str.isalnum, part)):
                yield Chunk(part.strip(' ."“”„「」'), line, clause, separator == ":")
            clause += separator in ";。:"


def read_items(chunks: Sequence[Chunk], lookup: Lookup) -> list[Item]:
    items = [item for chunk in chunks for item in _items(chunk, lookup)]
    _spread_plurals(items)
    items = [item for item in items if item.meanings or only_type_word(item.text) is None]
    for _, clause in groupby(items, lambda item: item.chunk.clause):
        _parents_in_clause(list(clause))
    _headings(items)
    return items


def _items(chunk: Chunk, lookup: Lookup) -> Iterator[Item]:
    """Cut at links, and at spaces in a script without them, unless the words on both sides are one name."""
    tokens = _TOKEN.findall(chunk.text)
    joints = {at: joint for at in range(len(tokens)) if (joint := _joint(tokens, at))}
    start, joint = 0, ""
    while start < len(tokens):
        ends = [*(at for at in joints if at >= start), len(tokens)][:_MOST_JOINED]
        for end in reversed(ends):
            text = "".join(tokens[start:end]).strip()
            found = (
                lookup(text) if text and end - start < _MOST_TOKENS and only_type_word(text) is None else []
            )
            crossed = {joints[at] for at in ends if at < end}
            if not crossed or (found and (not found[0].ancestors or _is_address(crossed, text, lookup))):
                break
        if text:
            yield Item(text, found, chunk, joint)
        start, joint = end + 1, joints.get(end, "") if text or joints.get(end) != "space" else joint


def _joint(tokens: Sequence[str], at: int) -> str:
    if tokens[at].isspace():
        return "space" if _UNSPACED.match(tokens[at - 1]) and _UNSPACED.match(tokens[at + 1]) else ""
    word = plain(tokens[at])
    return "within" if word in words("within") else "links" if word in words("links") else ""


def _is_address(crossed: set[str], text: str, lookup: Lookup) -> bool:
    """후쿠시마현 이와키시 is one region, and 青森 岩手 is two, whatever village has the second name."""
    last = lookup(text.split()[-1])
    return crossed == {"space"} and not (last and last[0].row["level"] == 1)


def _spread_plurals(items: Sequence[Item]) -> None:
    """A plural speaks for the names after it, or, where it follows a name, for those before."""
    hint, waiting = "", list[Item]()
    for item in items:
        word = item.meanings[0].type_word if item.meanings else only_type_word(item.text) or ""
        if waiting and waiting[-1].chunk.line != item.chunk.line:
            waiting = []
        if not word:
            item.hint = hint
            waiting.append(item)
            continue
        leads = item.meanings[0].type_leads if item.meanings else item.chunk.is_heading or not waiting
        plural = word if word in words("plurals") else ""
        for earlier in waiting if not leads else ():
            earlier.hint = earlier.hint or plural
        hint, waiting = plural if leads else "", []


def _parents_in_clause(clause: list[Item]) -> None:
    # In "Iwaki, Fukushima, Japan" each name holds all that is before it.
    while len(clause) > 1 and not (last := clause[-1]).joint and not last.chunk.is_heading:
        earlier = [item for item in clause[:-1] if item.meanings]
        wholes = [each for each in last.meanings if earlier and all(item.inside([each]) for item in earlier)]
        if not wholes or _are_peers(earlier, last, wholes):
            break
        alike = [
            each for each in last.inside(wholes) if each.row["level"] == earlier[-1].meanings[0].row["level"]
        ]
        if alike and len(earlier) > 1 and earlier[-1].joint != "links" and not wholes[0].fit:
            last.meanings, last.doubts = wholes, alike  # Soma, Iwaki, Fukushima
            break
        last.meanings = wholes
        last.adopt(clause := clause[:-1])
    run: list[Item] = []
    for at, item in enumerate(clause):
        if item.joint == "within":
            item.adopt(run or clause[at + 1 :] * (at == 0))
            run = [item] if run else []
        elif run and run[-1].is_parent:
            run = [item]
        else:
            run.append(item)


def _are_peers(earlier: Sequence[Item], last: Item, wholes: Sequence[Meaning]) -> bool:
    """Miyagi and Gunma are two prefectures, though the second once had a village called Miyagi."""
    whole = wholes[0].row
    return all(
        any(list(each.row["path"][:-1]) == list(whole["path"][:-1]) for each in item.meanings)
        for item in earlier
    )


def _headings(items: Sequence[Item]) -> None:
    """A heading holds the rest of its line or, if it is alone there, the lines up to the next such one."""
    standing: list[Item] = []
    own: list[Item] = []
    padded: list[Item | None] = [None, *items, None]
    for previous, item, following in zip(padded, items, padded[2:], strict=False):
        if previous and previous.chunk.line != item.chunk.line:
            own = []
        headings = own or standing
        if item.chunk.is_heading:
            # One heading straight after another is inside it.
            headings = headings if previous and previous.chunk.is_heading else []
            own = [*headings, item]
            if not following or following.chunk.line != item.chunk.line:
                standing = own
        for heading in headings:
            heading.adopt([item])
