"""Firms that seem to be registered twice. They are offered for review, and never merged."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal, NamedTuple

from geocordon.classifier.matcher.inference import THRESHOLD
from geocordon.classifier.matcher.names import may_agree
from geocordon.classifier.matcher.records import Record
from geocordon.gis import audit
from geocordon.gis.access import Actor, Role, local_actor
from geocordon.gis.blocking import candidates, firm_keys
from geocordon.gis.database import Database, run
from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import N_, _
from geocordon.gis.matching.firms import Firm, compared, read_firms
from geocordon.gis.progress import Progress, silent
from geocordon.gis.registers import get_site
from geocordon.gis.registers.storage import register_keys
from geocordon.gis.terms import term

Ruling = Literal["", "same", "different"]

_CANDIDATES = 5


class Duplicate(NamedTuple):
    first: Firm
    second: Firm
    score: float
    ruling: Ruling  # empty until someone has ruled


class Ruled(NamedTuple):
    first_key: int
    second_key: int
    first_name: str
    second_name: str
    ruling: Ruling
    evidence: str
    actor: str
    ruled_at: datetime


def find_duplicates(
    database: Database,
    registers: Sequence[str] = (),
    *,
    include_ruled: bool = False,
    progress: Progress = silent,
) -> list[Duplicate]:
    """Return pairs of sites under different ids that seem to be one firm at one site, likeliest first."""
    firms, records = read_firms(database, registers)
    pairs = [
        (one, other)
        for one, other in likely_pairs(records, progress)
        if firms[one].owner != firms[other].owner
    ]
    likenesses = compared([(records[one], records[other]) for one, other in pairs], progress)
    rulings = {each[:2]: each.ruling for each in duplicate_rulings(database, registers)}
    found = []
    for pair, likeness in zip(pairs, likenesses, strict=True):
        first, second = sorted(firms[at] for at in pair)
        ruling = rulings.get((first.site_key, second.site_key), "")
        if likeness.score >= THRESHOLD and (include_ruled or not ruling):
            found.append(Duplicate(first, second, round(likeness.score, 3), ruling))
    return sorted(found, key=lambda each: (-each.score, each.first, each.second))


def likely_pairs(records: Sequence[Record], progress: Progress) -> list[tuple[int, int]]:
    found = candidates(records, records, firm_keys, _CANDIDATES, progress)
    pairs = sorted({(min(pair), max(pair)) for pair in found})
    return [(one, other) for one, other in pairs if may_agree(records[one], records[other])]


def rule_on_duplicate(
    database: Database,
    first: int,
    second: int,
    same: bool | None,
    evidence: str = "",
    actor: Actor | None = None,
    *,
    seen: Ruling | None = None,
) -> None:
    """Record whether two sites are one, or with None undo the ruling. Both stay on any list.

    `seen` is the ruling that stood when you looked at the pair. Another one is not replaced.
    """
    actor = actor or local_actor()
    actor.require(Role.ANALYST)
    if first == second:
        raise GeocordonError(_("name two different sites, not site {first} twice", first=first))
    sites = [get_site(database, key) for key in sorted((first, second))]
    pair, subject = (
        {"first": sites[0].key, "second": sites[1].key},
        f"sites {sites[0].key} and {sites[1].key}",
    )
    said = {"same": same, "evidence": evidence.replace("\x00", "")}
    with database.begin() as connection:
        stood = run(connection, "matching/unrule", **pair).first()
        if not stood and (seen or same is None):
            fault = (
                N_("sites {first} and {second} have no ruling any more")
                if seen
                else N_("sites {first} and {second} have no ruling to undo")
            )
            raise GeocordonError(_(fault, first=sites[0].key, second=sites[1].key))
        if stood and seen not in (None, stood.ruling):
            raise GeocordonError(
                _(
                    "nothing was recorded: {actor} has meanwhile ruled them {ruling}",
                    actor=stood.actor,
                    ruling=term(stood.ruling),
                )
            )
        if same is not None:
            run(connection, "matching/rule", **pair, **said, actor=actor.name)
        audit.record(
            connection, actor, "review duplicate", subject, {"ids": [site.id for site in sites], **said}
        )


def duplicate_rulings(database: Database, registers: Sequence[str] = ()) -> list[Ruled]:
    """Return the rulings that stand, newest first."""
    with database.begin() as connection:
        keys = list(register_keys(connection, registers).values())
        return [Ruled(*row) for row in run(connection, "matching/rulings", registers=keys)]
