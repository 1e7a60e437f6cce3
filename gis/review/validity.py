"""Choosing and refitting the validity model, and keeping sites' scores true to it."""

import importlib
import shutil
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import text

from geocordon.classifier.training.recipe import Settings, Trained
from geocordon.classifier.training.storing import store
from geocordon.classifier.validity.inference import Ensemble, choice_file, model_in_use, validity_scores
from geocordon.classifier.validity.refitting import Refit, refit
from geocordon.classifier.weights import model_folder, own_weights, read_card
from geocordon.gis.database import Database, copy_rows, run
from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import _
from geocordon.gis.progress import Progress, silent
from geocordon.gis.registers.storage import lock_sites, raise_versions
from geocordon.gis.training import refusals

_AT_ONCE = 2000


def refit_validity(database: Database, progress: Progress = silent) -> Refit:
    """Refit the default model on reviewers' decisions. The new one is kept only if it `is_better`."""
    with database.begin() as connection:
        rows = run(connection, "review/outcomes").all()
    folder = model_folder("validity")
    with refusals():
        outcome = refit(Ensemble(folder), *([row[at] for row in rows] for at in range(3)))
    if outcome.is_better:
        card: dict[str, Any] = read_card(folder) | {"refitted": outcome.weights, "decisions": outcome.fitted}
        trained = Trained(card["score"], partial(_copy, folder), card)
        store(trained, Settings(), own_weights() / "validity")
        if model_in_use() == "validity":
            rescore_validity(database, progress)
    return outcome


def choose_validity_model(database: Database, roberta: bool, progress: Progress = silent) -> int:
    """Put RoBERTa or the default model to use, and return the number of sites that it has scored."""
    if not roberta:
        choice_file().unlink(missing_ok=True)
    elif choice_file().parent.is_dir():
        with refusals():
            importlib.import_module("geocordon.classifier.validity.roberta")
        choice_file().touch()
    else:
        raise GeocordonError("RoBERTa has not been trained; first run: geocordon train roberta")
    return rescore_validity(database, progress)


def rescore_validity(database: Database, progress: Progress = silent) -> int:
    with database.begin() as connection:
        sites = connection.execute(
            text("SELECT key, address, coalesce(country_code, '') FROM geocordon.site")
        ).all()
        connection.execute(text("CREATE TEMPORARY TABLE scored (key bigint, validity real) ON COMMIT DROP"))
        for start in range(0, len(sites), _AT_ONCE):
            keys, addresses, countries = zip(*sites[start : start + _AT_ONCE], strict=True)
            with refusals():
                scores = validity_scores(addresses, countries).tolist()
            copy_rows(connection, "scored", ("key", "validity"), zip(keys, scores, strict=True))
            progress(_("Scoring addresses"), start + len(keys), len(sites))
        lock_sites(connection)
        connection.execute(
            text(
                "UPDATE geocordon.site SET validity = scored.validity FROM scored WHERE scored.key = site.key"
            )
        )
        raise_versions(
            connection, connection.execute(text("SELECT key FROM geocordon.register")).scalars().all()
        )
    return len(sites)


def _copy(source: Path, target: Path) -> None:
    shutil.copytree(source, target, dirs_exist_ok=True)
