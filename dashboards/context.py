"""What every page works with, and the answers that are remembered until the data changes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Concatenate, cast

from geocordon.dashboards.settings import Settings
from geocordon.gis import gazetteer
from geocordon.gis.access import Actor, Role
from geocordon.gis.database import Database
from geocordon.gis.language import current_language
from geocordon.gis.registers import Register, list_registers


@dataclass(frozen=True)
class Snapshot:
    """The database at one state of its registers and gazetteer."""

    database: Database
    registers: tuple[Register, ...]
    countries: tuple[tuple[str, str], ...]

    @classmethod
    def take(cls, database: Database) -> Snapshot:
        countries = tuple(sorted(gazetteer.versions(database).items()))
        return cls(database, tuple(list_registers(database)), countries)

    def ask[**Arguments, Answer](
        self,
        question: Callable[Concatenate[Database, Arguments], Answer],
        *arguments: Arguments.args,
        **options: Arguments.kwargs,
    ) -> Answer:
        """Call a function of gis that reads only registers and gazetteer. Sessions share the answer."""
        return cast(
            Answer, _remembered(self, question, arguments, tuple(options.items()), current_language())
        )

    @property
    def geography(self) -> Snapshot:
        """For questions to the gazetteer alone, whose answers outlast imports and reviews."""
        return Snapshot(self.database, (), self.countries)

    def sample_names(self) -> tuple[str, ...]:
        return tuple(register.name for register in self.registers if register.is_sample)


@lru_cache(maxsize=200)
def _remembered(
    snapshot: Snapshot, question: Callable[..., Any], arguments: Any, options: Any, _language: str
) -> Any:
    return question(snapshot.database, *arguments, **dict(options))


@dataclass(frozen=True)
class Context:
    data: Snapshot
    actor: Actor
    settings: Settings
    sample: bool
    pages: dict[str, Any]

    @property
    def database(self) -> Database:
        return self.data.database

    @property
    def scope(self) -> tuple[str, ...]:
        """The `registers` that gis takes: none named means all the user's own."""
        return self.data.sample_names() if self.sample else ()

    @property
    def registers(self) -> list[Register]:
        return [each for each in self.data.registers if each.is_sample == self.sample and each.sites]

    def sees(self, registers: Sequence[str]) -> bool:
        """Say whether an incident over these registers belongs with the sample or own data now shown."""
        return self.sample == any(name in self.data.sample_names() for name in registers)

    def may(self, role: Role) -> bool:
        """Say whether to offer an action. gis checks again when it is taken."""
        return self.actor.role >= role
