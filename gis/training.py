"""Training, tuning and evaluating the models."""

import importlib
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from pydantic import ValidationError

from geocordon.classifier.levels.inference import classifier_folder
from geocordon.classifier.training.recipe import Job, Recipe, Settings, TrainingError
from geocordon.classifier.training.storing import store
from geocordon.classifier.weights import own_weights, read_card
from geocordon.data.home import home
from geocordon.data.pack import Pack, read_pack
from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.gazetteer import load_countries, read_country
from geocordon.gis.progress import Progress, silent

if TYPE_CHECKING:
    from geocordon.classifier.levels.evaluation import Evaluation
    from geocordon.classifier.training.tuning import Findings

# Each module has a RECIPE. They import Keras, so only the one that is needed is loaded.
MODELS = {
    "tagger": "geocordon.classifier.tagger.training",
    "levels": "geocordon.classifier.levels.training",
    "matcher": "geocordon.classifier.matcher.training",
    "validity": "geocordon.classifier.validity.training",
    "roberta": "geocordon.classifier.validity.roberta_training",
}


class Outcome(NamedTuple):
    folder: Path
    score: float  # on the examples held out for validation


class Trainer:
    """Trains one of MODELS, from the database's gazetteer if one is given and else from the shipped packs."""

    def __init__(
        self,
        model: str,
        changes: Mapping[str, object] | None = None,
        *,
        country: str = "",
        database: Database | None = None,
        address_files: Sequence[Path] = (),
        progress: Progress = silent,
    ) -> None:
        if model not in MODELS:
            raise GeocordonError(f"there is no model {model!r}; choose from {', '.join(MODELS)}")
        with refusals():
            self._recipe: Recipe[Any] = importlib.import_module(MODELS[model]).RECIPE
        if country and not self._recipe.by_country:
            raise GeocordonError(f"the {model} model serves every country, so it takes no --country")
        if address_files and not self._recipe.reads_address_files:
            raise GeocordonError(f"the {model} model does not train on address files")
        self._fixed = dict(changes or {})
        self.settings = _changed(self._recipe.defaults, self._fixed)
        self._job = _job(country, database, progress, tuple(address_files))

    def tune(self, trials: int = 20, folds: int = 1, study: Path | None = None) -> Findings:
        """Search the settings that were not given, and keep the best for `train`."""
        from geocordon.classifier.training.tuning import Search, tune

        search = Search(study or home() / "studies" / f"{self._recipe.name}.log", trials, folds)
        with refusals():
            findings = tune(self._recipe, self.settings, self._fixed, self._job, search)
        self.settings = _changed(self.settings, findings.best)
        return findings

    def train(self, weights: Path | None = None) -> Outcome:
        """Train, and store the model in `weights`: by default the user's own, which replace the shipped."""
        folder = (weights or own_weights()) / self._recipe.folder_name(self._job.country)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with refusals():
            trained = self._recipe.train(self.settings, self._job)
        store(trained, self.settings, folder)
        return Outcome(folder, trained.score)


def evaluate_levels(
    country: str = "", *, unseen: bool = False, database: Database | None = None, progress: Progress = silent
) -> list[Evaluation]:
    """Score the level classifier in use. `unseen` also trains one without a fifth of the names."""
    from geocordon.classifier.levels.evaluation import evaluate_classifier

    job, folder = _job(country, database, progress), classifier_folder(country or "shared")
    with refusals():
        evaluations = evaluate_classifier(folder, job)
    if unseen:
        changes = read_card(folder)["settings"] | {"withhold_names": True}
        trainer = Trainer("levels", changes, country=country, database=database, progress=progress)
        with tempfile.TemporaryDirectory() as scratch:
            evaluations += evaluate_classifier(trainer.train(Path(scratch)).folder, job)
    return evaluations


def _job(country: str, database: Database | None, progress: Progress, files: tuple[Path, ...] = ()) -> Job:
    def gazetteer(code: str) -> Pack:
        if database is None:
            return read_pack(code)
        load_countries(database, [code], progress)
        return read_country(database, code)

    return Job(gazetteer, country, files, progress=progress)


def _changed(settings: Settings, changes: Mapping[str, object]) -> Settings:
    known = settings.model_dump()
    if unknown := changes.keys() - known.keys():
        raise GeocordonError(f"there is no setting {min(unknown)!r}; this model has {', '.join(known)}")
    try:
        return settings.model_validate(known | dict(changes))
    except ValidationError as error:
        first = error.errors()[0]
        raise GeocordonError(f"{first['loc'][0]}={first['input']}: {first['msg'].lower()}") from error


@contextmanager
def refusals() -> Iterator[None]:
    try:
        yield
    except TrainingError as error:
        raise GeocordonError(str(error)) from error
