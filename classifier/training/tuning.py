"""Searching a model's settings with Optuna."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import optuna
from optuna.storages.journal import JournalFileBackend
from optuna.trial import TrialState

from geocordon.classifier.training.recipe import Fold, Job, Recipe, Settings

_FINISHED = (TrialState.COMPLETE, TrialState.PRUNED)
_EPOCHS_A_FOLD = 1000  # keeps the folds' epochs apart in a trial's reports


class Search(NamedTuple):
    study: Path  # the journal; a search that is started again goes on from it
    trials: int = 20  # in all, with those already in the study
    folds: int = 1


class Findings(NamedTuple):
    best: dict[str, Any]
    score: float
    complete: int
    pruned: int


def tune[S: Settings](
    recipe: Recipe[S], base: S, fixed: Collection[str], job: Job, search: Search
) -> Findings:
    """Search the settings that are not `fixed`. A trial that lags the median is pruned after any epoch."""
    study = _open_study(recipe, base, fixed, job, search)

    def objective(trial: optuna.Trial) -> float:
        changes = {name: value for name, value in recipe.search(trial).items() if name not in fixed}
        trial.set_user_attr("settings", changes)
        settings = base.model_validate(base.model_dump() | changes)
        folds = (
            [Fold(part, search.folds) for part in range(search.folds)] if search.folds > 1 else [Fold(0, 10)]
        )
        return fmean(recipe.train(settings, _watched(job, trial, fold)).score for fold in folds)

    study.optimize(objective, max(0, search.trials - len(study.get_trials(states=_FINISHED))))
    complete, pruned = (len(study.get_trials(states=[state])) for state in _FINISHED)
    return Findings(study.best_trial.user_attrs["settings"], study.best_value, complete, pruned)


def _open_study[S: Settings](
    recipe: Recipe[S], base: S, fixed: Collection[str], job: Job, search: Search
) -> optuna.Study:
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    search.study.parent.mkdir(parents=True, exist_ok=True)
    # Scores are comparable only on the same data and terms, so any change to those starts another study.
    terms = (
        recipe.folder_name(job.country),
        base.model_dump_json(),
        sorted(fixed),
        search.folds,
        *job.address_files,
    )
    study = optuna.create_study(
        storage=optuna.storages.JournalStorage(JournalFileBackend(str(search.study))),
        study_name=" ".join(map(str, terms)),
        direction="maximize",
        pruner=optuna.pruners.MedianPruner(n_startup_trials=3),
        load_if_exists=True,
    )
    # With the first seed again, a resumed search would repeat its first trials.
    study.sampler = optuna.samplers.TPESampler(seed=base.seed + len(study.trials))
    return study


def _watched(job: Job, trial: optuna.Trial, fold: Fold) -> Job:
    def watch(epoch: int, score: float) -> None:
        trial.report(score, fold.held_out * _EPOCHS_A_FOLD + epoch)
        if trial.should_prune():
            raise optuna.TrialPruned

    def progress(step: str, done: int, total: int) -> None:
        job.progress(f"Trial {trial.number + 1}: {step.lower()}", done, total)

    return replace(job, fold=fold, watch=watch, progress=progress)
