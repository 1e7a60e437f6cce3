"""Checking declarations against everything in force. Files, Python, HTTP and the dashboard all come here."""

import threading
from collections.abc import Sequence
from datetime import date

from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.incidents import Enforcement, Ruling, catch_up, get_incident, list_incidents
from geocordon.gis.incidents.claims import is_of_sample
from geocordon.gis.language import N_, _
from geocordon.gis.matching.checks import record_checks
from geocordon.gis.matching.identities import Identifier, Identity, Maker
from geocordon.gis.matching.lines import Declaration, Match
from geocordon.gis.matching.origins import origins_of, place_origins
from geocordon.gis.matching.verdicts import HOLD, Line, Place, rule_on_lines
from geocordon.gis.progress import Progress, silent
from geocordon.gis.registers.storage import register_keys
from geocordon.gis.said import said
from geocordon.gis.tables import read_date
from geocordon.gis.zones.provenance import register_versions


class Border:
    """Keep one for many checks. It follows imports and newly issued versions, and threads may share it.

    With `incidents` it judges by those alone, and by the draft of one that was never issued.
    """

    def __init__(
        self, database: Database, registers: Sequence[str] = (), incidents: Sequence[str] = ()
    ) -> None:
        self._database, self._names = database, list(incidents)
        named = [get_incident(database, name) for name in incidents]
        with database.begin() as connection:
            register_keys(connection, registers)
        self._registers = list(registers) or sorted(
            {
                name
                for each in named
                for name in register_versions(database, (each.issued_plan or each.plan).registers)
            }
        )
        self._is_sample = is_of_sample(database, self._registers)
        for each in named:
            if is_of_sample(database, (each.issued_plan or each.plan).registers) != self._is_sample:
                raise GeocordonError(
                    _("{name} is of other registers: the sample is never mixed with your own", name=each.name)
                )
        self._identifier = Identifier(database)
        self.verifier = self._identifier.verifier
        self._enforced: tuple[object, Enforcement] | None = None
        self._lock = threading.Lock()

    @property
    def is_whole(self) -> bool:
        """Whether a line that passes here has passed the border, which is what is recorded."""
        return not (self._names or self._is_sample)

    def prepare(self, progress: Progress = silent) -> None:
        """Do now what the next check would have to wait for."""
        self.enforcement(progress)
        self._identifier.directory.ready(register_versions(self._database, self._registers), progress)

    def enforcement(self, progress: Progress = silent) -> Enforcement:
        basis = catch_up(self._database, progress)
        with self._lock:
            if self._enforced is None or self._enforced[0] != basis:
                chosen = [get_incident(self._database, name) for name in self._names] or [
                    each
                    for each in list_incidents(self._database)
                    if each.issued_plan
                    and is_of_sample(self._database, each.issued_plan.registers) == self._is_sample
                ]
                self._enforced = basis, Enforcement(self._database, chosen)
            return self._enforced[1]

    def check(self, declarations: Sequence[Declaration], progress: Progress = silent) -> list[Match]:
        """Answer each line. `record_checks` puts the answers on record."""
        versions = register_versions(self._database, self._registers)
        if not (versions or self.enforcement().incidents):
            raise GeocordonError(
                _("there are no registered firms to match; first run: geocordon register import FILE")
            )
        declarations = [each.tidy()._replace(reference="") for each in declarations]
        distinct = list(dict.fromkeys(declarations))
        makers = list(dict.fromkeys(map(_maker, distinct)))
        identity_of = dict(zip(makers, self._identifier.identify(makers, versions, progress), strict=True))
        identities, today = {each: identity_of[_maker(each)] for each in distinct}, date.today()
        origins = {each: origins_of(each.origin, identities[each].country) for each in distinct}
        places = place_origins(self._database, self.verifier, set().union(*origins.values()), progress)
        days = {each: read_date(str(each.date)) if each.date else today for each in distinct}
        lines = {
            each: _line(each, day, identities[each], [places[origin] for origin in origins[each]])
            for each, day in days.items()
            if day
        }
        rulings = dict(zip(lines, self._rule(list(lines.values()), progress), strict=True))
        match_of = {
            each: _match(each, day, identities[each], rulings.get(each)) for each, day in days.items()
        }
        return [match_of[each] for each in declarations]

    def _rule(self, lines: list[Line], progress: Progress) -> list[Ruling]:
        """Rule again if a version is issued meanwhile, so that no answer mixes two."""
        enforcement = self.enforcement(progress)
        while True:
            rulings, used = rule_on_lines(enforcement, lines), enforcement
            if (enforcement := self.enforcement(progress)) is used:
                return rulings


def match_declarations(
    database: Database,
    declarations: Sequence[Declaration],
    registers: Sequence[str] = (),
    incident: str | Sequence[str] = (),
    progress: Progress = silent,
    *,
    record: bool = True,
) -> list[Match]:
    """Judge each line on its date, by all issued incidents or the named ones."""
    border = Border(database, registers, [incident] if isinstance(incident, str) else incident or ())
    matches = border.check(declarations, progress)
    if record and border.is_whole:
        record_checks(database, declarations, matches)
    return matches


def _maker(declaration: Declaration) -> Maker:
    return Maker(declaration.name, declaration.address, declaration.country, declaration.id)


def _line(declaration: Declaration, day: date, identity: Identity, origins: list[Place]) -> Line:
    found = identity.found
    own = [] if identity.places is None else [Place(identity.places, is_read=identity.is_placed)]
    is_borrowed = "other_name" in identity.faults
    return Line(
        day,
        found.firm,
        not found.note,
        [*own, *origins],
        [*found.near, *(identity.declared if is_borrowed else ())],
        () if is_borrowed else identity.declared,
        found.namesakes,
        declaration.product,
        declaration.hs_code,
    )


def _match(declaration: Declaration, day: date | None, identity: Identity, ruling: Ruling | None) -> Match:
    undated = said(
        N_('The date "{date}" cannot be read for certain. Write it as 2025-12-31.'), date=declaration.date
    )
    flags, found = identity.flags(day), identity.found
    return Match(
        identity.firm,
        found.score,
        identity.note(declaration.id, flags),
        found.near,
        ruling or Ruling("undetermined", undated, HOLD),
        flags,
        day,
    )
