"""RoBERTa as the validity model. It needs the `roberta` extra, and is imported only when asked for."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from geocordon.classifier.training.recipe import TrainingError
from geocordon.classifier.validity.prior import PRIOR_LOG_ODDS
from geocordon.classifier.weights import length_batches, read_card

try:
    import torch
    import transformers
except ImportError as error:
    raise TrainingError("RoBERTa needs torch and transformers: pip install 'geocordon[roberta]'") from error

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


class Classifier:
    """A pretrained or fine-tuned model, on a GPU if there is one."""

    def __init__(self, source: str | Path, longest: int, bfloat16: bool) -> None:
        try:
            self.tokenizer = transformers.AutoTokenizer.from_pretrained(source)
            self.model = transformers.AutoModelForSequenceClassification.from_pretrained(source, num_labels=2)
        except (OSError, ValueError) as error:
            raise TrainingError(f"cannot load the model {source}: {error}") from error
        self.model.to("cuda" if torch.cuda.is_available() else "cpu")
        self._longest, self._bfloat16 = longest, bfloat16

    def logits(self, addresses: Sequence[str]) -> Any:
        # Capitals fall apart into several times as many tokens.
        texts = [" ".join(address.title().split()) for address in addresses]
        inputs = self.tokenizer(
            texts, padding=True, truncation=True, max_length=self._longest, return_tensors="pt"
        )
        with torch.autocast(self.model.device.type, torch.bfloat16, enabled=self._bfloat16):
            return self.model(**inputs.to(self.model.device)).logits.float()

    def even_log_odds(self, addresses: Sequence[str]) -> np.ndarray:
        self.model.eval()
        odds = np.zeros(len(addresses), np.float32)
        with torch.no_grad():
            for batch in length_batches(np.array([len(address) for address in addresses])):
                odds[batch] = self.logits([addresses[at] for at in batch]).diff()[:, 0].cpu().numpy()
        return odds

    def save(self, folder: Path) -> None:
        self.model.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)


class Roberta(Classifier):
    """A model that `train roberta` has stored."""

    def __init__(self, folder: Path) -> None:
        settings = read_card(folder)["settings"]
        super().__init__(folder, settings["longest"], settings["bfloat16"])

    def log_odds(self, addresses: Sequence[str], _countries: Sequence[str]) -> np.ndarray:
        return np.asarray(self.even_log_odds(addresses) + PRIOR_LOG_ODDS)
