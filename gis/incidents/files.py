"""A whole incident as one TOML file."""

import tomllib
from datetime import date
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError

from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.incidents.codes import read_codes
from geocordon.gis.incidents.outbreaks import Cordon, with_outbreaks
from geocordon.gis.incidents.plan import (
    FIRST_MEASURE,
    Action,
    Exemption,
    Measure,
    NamedFirm,
    Plan,
    ProductMapping,
)
from geocordon.gis.language import _
from geocordon.gis.progress import Progress, silent
from geocordon.gis.zones import Zone, build_zone, read_outbreaks
from geocordon.gis.zones.expression import first_fault
from geocordon.gis.zones.outbreaks import DateOrder
from geocordon.gis.zones.telling import Tell, untold

MAX_FILE_MB = 10

_Texts = Annotated[
    tuple[str, ...], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
]
_Codes = Annotated[_Texts, AfterValidator(read_codes)]


class _Table(BaseModel, extra="forbid"):
    pass


class _Terms(_Table):
    action: Action = "ban"
    if_likely: Action | None = None
    if_possible: Action | None = None
    if_unlocated: Action | None = None
    products: _Texts = ()
    hs: _Codes = ()
    except_hs: _Codes = ()


class _Cordon(_Terms):
    km: float
    days: int | None = None
    name: str = ""


class _Outbreaks(_Table):
    files: _Texts = Field(alias="file", min_length=1)
    id_column: str = ""
    date_column: str = ""
    date_order: DateOrder | None = None
    measure: list[_Cordon]


class _Measure(_Terms):
    name: str = FIRST_MEASURE
    zone: dict[str, Any] | None = None
    firms: _Texts = ()
    firm_register: str = ""
    starts: date = Field(alias="from")
    ends: date | None = Field(None, alias="until")


class _Exemption(_Table):
    reason: str
    expires: date = Field(alias="until")
    firm: str = ""
    register_name: str = Field("", alias="register")
    site: int | None = None
    product: str = ""
    zone: dict[str, Any] | None = None
    measure: str = ""
    starts: date | None = Field(None, alias="from")


class _Mapping(_Table):
    text: str
    product: str
    matches: bool


class _File(_Table):
    name: str = ""
    title: str = ""
    grounds: str = ""
    registers: _Texts = ()
    measure: list[_Measure] = []
    outbreaks: _Outbreaks | None = None
    exemption: list[_Exemption] = []
    mapping: list[_Mapping] = []


def read_incident_file(
    database: Database, path: Path | str, progress: Progress = silent, tell: Tell = untold
) -> tuple[str, Plan]:
    """Return the incident's name, by default the file's, and its plan. Areas lie relative to the file."""
    path = Path(path)
    file = _parse(path)

    def zone(spec: dict[str, Any]) -> Zone:
        return build_zone(database, spec, path.parent, progress, tell=tell)

    def measure(given: _Measure) -> Measure:
        if given.zone is None and not given.firms:
            raise GeocordonError(_("the measure {name} needs a zone or firms", name=given.name))
        return Measure(
            **given.model_dump(exclude={"zone", "firms", "firm_register"}),
            zone=None if given.zone is None else zone(given.zone),
            firms=tuple(NamedFirm(firm, given.firm_register) for firm in given.firms),
        )

    try:
        measures = list(map(measure, file.measure))
        exemptions = [
            Exemption(
                **each.model_dump(exclude={"zone", "register_name"}),
                register=each.register_name,
                zone=None if each.zone is None else zone(each.zone),
            )
            for each in file.exemption
        ]
        mappings = [ProductMapping(**dict(each)) for each in file.mapping]
        plan = Plan(
            tuple(measures),
            tuple(exemptions),
            tuple(mappings),
            file.title,
            file.grounds.strip(),
            file.registers,
        )
        if file.outbreaks:
            plan = _with_outbreaks(plan, file.outbreaks, path.parent, tell)
        if not plan.measures:
            raise GeocordonError(_("an incident needs a [[measure]], or [outbreaks]"))
    except GeocordonError as error:
        raise GeocordonError(f"{path}: {error}") from None
    return file.name or path.stem, plan


def _with_outbreaks(plan: Plan, table: _Outbreaks, folder: Path, tell: Tell) -> Plan:
    cordons = [
        Cordon(each.km, each.days, each.model_dump(exclude={"km", "days", "name"}), each.name)
        for each in table.measure
    ]
    for name in table.files:
        outbreaks = read_outbreaks(folder / name, table.id_column, table.date_column, table.date_order, tell)
        plan = with_outbreaks(plan, outbreaks, cordons, tell)
    return plan


def _parse(path: Path) -> _File:
    if not path.is_file():
        raise GeocordonError(_("there is no file {path}", path=path))
    if path.stat().st_size > MAX_FILE_MB * 1e6:
        raise GeocordonError(
            _(
                "cannot read {path}: an incident's file may have at most {max_file_mb} MB",
                path=path,
                max_file_mb=MAX_FILE_MB,
            )
        )
    try:
        return _File.model_validate(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except UnicodeDecodeError:
        raise GeocordonError(_("cannot read {path}: save it as UTF-8, as TOML requires", path=path)) from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise GeocordonError(_("{path} is not TOML: {error}", path=path, error=error)) from None
    except ValidationError as error:
        raise GeocordonError(f"{path}: {first_fault(error)}") from None
