"""Fine-tuning RoBERTa on the same self-supervised examples as the default validity model."""

from typing import TYPE_CHECKING, Any

import numpy as np
from pydantic import NonNegativeInt, PositiveInt

from geocordon.classifier.training.recipe import Job, Recipe, Trained, TrainingError
from geocordon.classifier.validity.examples import Examples, ExampleSettings, make_examples
from geocordon.classifier.validity.roberta import Classifier

if TYPE_CHECKING:
    import optuna

_SORTED_TOGETHER = 8  # batches, so that addresses of like length share one and little of it is padding


class RobertaSettings(ExampleSettings):
    pretrained: str = "FacebookAI/roberta-base"  # a name on Hugging Face, or a folder
    longest: PositiveInt = 64  # tokens
    frozen_layers: NonNegativeInt = 0  # the lowest ones keep their weights, as the embeddings always do
    bfloat16: bool = False  # about twice as fast where the processor has it, and far slower where not


def _train(settings: RobertaSettings, job: Job) -> Trained:
    import torch
    import transformers

    examples = make_examples(settings, job)
    if not len(examples.validation):
        raise TrainingError("there are too few examples to train on and to validate with")
    transformers.set_seed(settings.seed)
    classifier = Classifier(settings.pretrained, settings.longest, settings.bfloat16)
    model, rng = classifier.model, np.random.default_rng(settings.seed)
    for part in (model.base_model.embeddings, *model.base_model.encoder.layer[: settings.frozen_layers]):
        part.requires_grad_(False)
    tuned = {name: weights for name, weights in model.named_parameters() if weights.requires_grad}
    optimizer = torch.optim.AdamW(
        tuned.values(), settings.learning_rate, weight_decay=settings.weight_decay, fused=True
    )
    epochs = [_batches(examples, settings.batch_size, rng) for _ in range(settings.epochs)]
    steps = sum(map(len, epochs))
    schedule = transformers.get_linear_schedule_with_warmup(optimizer, int(settings.warmup * steps), steps)
    best, best_epoch, best_weights = -1.0, 0, {}
    for epoch, batches in enumerate(epochs):
        model.train()
        for rows in batches:
            logits = classifier.logits([examples.addresses[row] for row in rows])
            targets = torch.tensor(examples.valid[rows], dtype=torch.long, device=model.device)
            torch.nn.functional.cross_entropy(logits, targets).backward()
            torch.nn.utils.clip_grad_norm_(tuned.values(), 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
            job.progress("Training", schedule.last_epoch, steps)
        score = _accuracy(classifier, examples)
        job.watch(epoch, score)
        if score >= best:
            best, best_epoch = score, epoch
            best_weights = {name: weights.detach().clone() for name, weights in tuned.items()}
        elif epoch - best_epoch >= settings.patience:
            break
    model.load_state_dict(best_weights, strict=False)
    return Trained(best, classifier.save)


def _batches(examples: Examples, size: int, rng: np.random.Generator) -> list[list[int]]:
    shuffled, run, batches = rng.permutation(examples.training).tolist(), size * _SORTED_TOGETHER, []
    for start in range(0, len(shuffled), run):
        rows = sorted(shuffled[start : start + run], key=lambda row: len(examples.addresses[row]))
        batches += [rows[at : at + size] for at in range(0, len(rows), size)]
    return [batches[at] for at in rng.permutation(len(batches))]


def _accuracy(classifier: Classifier, examples: Examples) -> float:
    odds = classifier.even_log_odds([examples.addresses[row] for row in examples.validation])
    return float(np.mean((odds > 0) == examples.valid[examples.validation]))


def _search(trial: optuna.Trial) -> dict[str, Any]:
    return {
        "learning_rate": trial.suggest_float("learning_rate", 1e-5, 1e-3, log=True),
        "batch_size": trial.suggest_categorical("batch_size", [8, 16, 32]),
        "epochs": trial.suggest_int("epochs", 1, 3),
        "weight_decay": trial.suggest_float("weight_decay", 1e-4, 0.1, log=True),
        "warmup": trial.suggest_float("warmup", 0, 0.2),
    }


_DEFAULTS = RobertaSettings(sites=10_000, epochs=2, batch_size=16, learning_rate=5e-5, warmup=0.1, patience=1)
RECIPE = Recipe("roberta", _DEFAULTS, _search, _train, reads_address_files=True)
