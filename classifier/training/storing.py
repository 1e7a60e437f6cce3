"""Putting a trained model in its place."""

import json
import tempfile
from pathlib import Path

from geocordon.classifier.training.recipe import Settings, Trained
from geocordon.classifier.weights import CARD


def store(trained: Trained, settings: Settings, folder: Path) -> None:
    """Write the model beside its folder and then swap it in, so that no reader finds half of one."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    card = {"settings": settings.model_dump(), "score": round(trained.score, 4), **(trained.card or {})}
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".") as scratch:
        new = Path(scratch) / "new"
        new.mkdir()
        trained.save(new)
        (new / CARD).write_text(json.dumps(card, ensure_ascii=False) + "\n", encoding="utf-8")
        if folder.exists():
            folder.rename(Path(scratch) / "old")
        new.rename(folder)
