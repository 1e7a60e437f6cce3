"""Finding the registered firm of each import declaration."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from geocordon.classifier.matcher.elements import may_share_premises
from geocordon.classifier.matcher.inference import THRESHOLD, Likeness
from geocordon.classifier.matcher.names import may_agree
from geocordon.classifier.matcher.records import Record
from geocordon.gis.blocking import candidates, firm_keys
from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.incidents import Enforcement, Ruling, get_incident
from geocordon.gis.matching.firms import Firm, compared, read_firms
from geocordon.gis.matching.verdicts import Line, rule_on_lines
from geocordon.gis.progress import Progress, silent
from geocordon.gis.resolver import Verifier
from geocordon.gis.resolver.result import Candidate
from geocordon.gis.zones.provenance import register_versions

_CANDIDATES = 8
_CLEAR_LEAD = 0.7  # in log odds: twice as likely


class Declaration(NamedTuple):
    name: str
    address: str
    country: str = ""
    product: str = ""


class Match(NamedTuple):
    firm: Firm | None
    score: float  # of the likeliest firm, even when that is no match
    note: str  # why there is no match, or what is doubtful in it
    near: tuple[Firm, ...]  # the firms that the note names
    ruling: Ruling | None = None  # under the incidents


class _Option(NamedTuple):
    likeness: Likeness
    firm: Firm
    record: Record


def match_declarations(
    database: Database,
    declarations: Sequence[Declaration],
    registers: Sequence[str] = (),
    incident: str | Sequence[str] = (),
    progress: Progress = silent,
) -> list[Match]:
    """Match against the named registers; by default those of the incidents, or all the user's own."""
    names = [incident] if isinstance(incident, str) else incident or ()
    incidents = [get_incident(database, name) for name in names]
    if incidents:
        plans = [each.issued_plan or each.plan for each in incidents]
        own = {name for plan in plans for name in register_versions(database, plan.registers)}
        if registers and set(registers) != own:
            raise GeocordonError(f"the incident {incidents[0].name} sets the registers, so name none")
        registers = sorted(own)
    firms, known = read_firms(database, registers)
    if not firms and not incidents:
        raise GeocordonError(
            "there are no registered firms to match; first run: geocordon register import FILE"
        )
    distinct = list(dict.fromkeys(declarations))
    asked, places = read_declarations(database, distinct, progress)
    options = _options(asked, firms, known, progress)
    matches = [_choose(options[at]) for at in range(len(asked))]
    if incidents:
        lines = [
            Line(each.product, place, match.firm, not match.note, match.near)
            for each, place, match in zip(distinct, places, matches, strict=True)
        ]
        rulings = rule_on_lines(Enforcement(database, incidents, registers), lines, date.today())
        matches = [match._replace(ruling=ruling) for match, ruling in zip(matches, rulings, strict=True)]
    match_of = dict(zip(distinct, matches, strict=True))
    return [match_of[each] for each in declarations]


def read_declarations(
    database: Database, declarations: Sequence[Declaration], progress: Progress
) -> tuple[list[Record], list[Sequence[Candidate]]]:
    """Return each as a record to compare, and the places where its address may be."""
    verified = Verifier(database).verify_many([each[1:3] for each in declarations], progress=progress)
    records: list[Record] = []
    places: list[Sequence[Candidate]] = []
    for each, found in zip(declarations, verified, strict=True):
        units = found.level1_code, found.level2_code, found.level3_code
        records.append(Record(each.name, each.address, found.country_code, units))
        places.append(found.candidates)
    return records, places


def _options(
    asked: list[Record], firms: list[Firm], known: list[Record], progress: Progress
) -> dict[int, list[_Option]]:
    options: dict[int, list[_Option]] = defaultdict(list)

    def add(pairs: list[tuple[int, int]]) -> None:
        likenesses = compared([(asked[one], known[other]) for one, other in pairs], progress)
        for (one, other), likeness in zip(pairs, likenesses, strict=True):
            options[one].append(_Option(likeness, firms[other], known[other]))

    found = list(candidates(asked, known, firm_keys, _CANDIDATES, progress))
    named = [(one, other) for one, other in found if may_agree(asked[one], known[other])]
    add(named)
    # Other names at the address matter only to a line that has no firm.
    matched = {one for one in options if any(each.likeness.score >= THRESHOLD for each in options[one])}
    rest = [(one, other) for one, other in sorted(set(found) - set(named)) if one not in matched]
    add([(one, other) for one, other in rest if may_share_premises(asked[one], known[other])])
    return options


def _choose(options: list[_Option]) -> Match:
    score = round(max((each.likeness.score for each in options), default=0), 3)
    fitting = [each for each in options if each.likeness.score >= THRESHOLD]
    if fitting:
        best = max(fitting, key=lambda each: (each.likeness.margin, -each.firm.site_key))
        rivals = [each.firm for each in fitting if _rivals(each, best)]
        if not rivals:
            doubt = (
                "" if best.likeness.site > THRESHOLD else "Matched by name: the address does not confirm it"
            )
            return Match(best.firm, round(best.likeness.score, 3), doubt, ())
        near = (best.firm, *rivals)
        return Match(None, score, f"Fits several firms: {'; '.join(map(str, near))}", near)
    if there := [each for each in options if each.likeness.premises >= THRESHOLD]:
        near = tuple(each.firm for each in there)
        return Match(None, score, f"Another name at the site of {'; '.join(map(str, near))}", near)
    if named := [each.firm for each in options if each.likeness.name >= THRESHOLD]:
        return Match(None, score, f"The name of {named[0]}, but not its address", ())
    return Match(None, score, "No registered firm is like it", ())


def _rivals(option: _Option, best: _Option) -> bool:
    """Whether it fits about as well and is somewhere else. A firm that is registered twice is no rival."""
    is_close = option.likeness.margin > best.likeness.margin - _CLEAR_LEAD
    if not is_close or option is best:
        return False
    return next(compared([(option.record, best.record)], silent)).score < THRESHOLD
