"""What a model must offer to be trained and tuned, and what it is given."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, PositiveFloat, PositiveInt

from geocordon.data.pack import Pack, read_pack

if TYPE_CHECKING:
    import optuna


class TrainingError(Exception):
    """The data or settings cannot make a model; the message, one line, says why."""


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    seed: NonNegativeInt = 1
    epochs: PositiveInt = 3
    batch_size: PositiveInt = 128
    learning_rate: PositiveFloat = 0.005
    weight_decay: float = Field(default=0.01, ge=0)
    warmup: float = Field(default=0.03, ge=0, lt=1)  # the share of steps over which the learning rate rises
    patience: PositiveInt = 3  # epochs without a better validation score before training stops


class Fold(NamedTuple):
    """Which of `parts` equal parts of the examples is held out for validation."""

    held_out: int = 0
    parts: int = 50

    def split(self, examples: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
        held = np.random.default_rng(seed).permutation(examples) % self.parts == self.held_out
        return np.flatnonzero(~held), np.flatnonzero(held)


def _ignore(*_: object) -> None:
    """Do nothing."""


@dataclass(frozen=True)
class Job:
    gazetteer: Callable[[str], Pack] = read_pack
    country: str = ""  # for a model that is made by country
    address_files: tuple[Path, ...] = ()  # the user's G-NAF or BAN files
    fold: Fold = field(default_factory=Fold)
    progress: Callable[[str, int, int], None] = _ignore
    watch: Callable[[int, float], None] = _ignore  # told each epoch's score; raises to prune a trial


class Trained(NamedTuple):
    score: float  # on the held-out fold; higher is better
    save: Callable[[Path], None]  # writes the model into an empty folder
    card: dict[str, Any] | None = None  # what inference needs besides the weights


@dataclass(frozen=True)
class Recipe[S: Settings]:
    name: str
    defaults: S
    search: Callable[[optuna.Trial], dict[str, Any]]  # the settings that a trial changes
    train: Callable[[S, Job], Trained]
    by_country: bool = False
    reads_address_files: bool = False

    def folder_name(self, country: str) -> str:
        return f"{self.name}-{country or 'shared'}" if self.by_country else self.name


def search_schedule(trial: optuna.Trial) -> dict[str, Any]:
    """Suggest the settings that all the small recurrent models share."""
    return {
        "learning_rate": trial.suggest_float("learning_rate", 5e-4, 2e-2, log=True),
        "batch_size": trial.suggest_categorical("batch_size", [64, 128, 256]),
        "weight_decay": trial.suggest_float("weight_decay", 1e-4, 0.1, log=True),
        "warmup": trial.suggest_float("warmup", 0, 0.2),
    }
