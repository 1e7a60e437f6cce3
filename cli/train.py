"""`geocordon train`."""

from pathlib import Path

import click

from geocordon.cli.country import country_option
from geocordon.cli.progress import ProgressBar
from geocordon.gis.database import connect
from geocordon.gis.training import MODELS, Trainer


def _settings(_context: object, _option: object, values: tuple[str, ...]) -> dict[str, str]:
    if malformed := [value for value in values if "=" not in value]:
        raise click.BadParameter(f"write NAME=VALUE, as in epochs=2, not {malformed[0]!r}")
    return dict(value.split("=", 1) for value in values)


@click.command()
@click.argument("model", type=click.Choice(list(MODELS)), required=False)
@country_option("Train this country's own level classifier, from the gazetteer in the database.")
@click.option(
    "--set",
    "changes",
    metavar="NAME=VALUE",
    multiple=True,
    callback=_settings,
    help="Change a setting, as in cell=gru.",
)
@click.option("--settings", "show", is_flag=True, help="Show the model's settings, and train nothing.")
@click.option(
    "--addresses",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    multiple=True,
    help="A G-NAF or BAN file for the tagger to train on too.",
)
@click.option("--decisions", is_flag=True, help="Refit the validity model on reviewers' decisions.")
@click.option("--tune", is_flag=True, help="First search the settings with Optuna.")
@click.option("--trials", type=click.IntRange(min=1), help="Trials in the whole study.  [default: 20]")
@click.option("--folds", type=click.IntRange(min=2), help="Score each trial by k-fold validation.")
@click.option(
    "--study",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The study's file; a search resumes from it.",
)
@click.option(
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    help="Store the model in this folder, and do not put it to use.",
)
def train(
    model: str | None,
    country: str,
    changes: dict[str, str],
    show: bool,
    addresses: tuple[Path, ...],
    decisions: bool,
    tune: bool,
    trials: int | None,
    folds: int | None,
    study: Path | None,
    output: Path | None,
) -> None:
    """Train a model: by default the tagger, or with --country a level classifier."""
    if not tune and (trials or folds or study):
        raise click.UsageError("--trials, --folds and --study go with --tune")
    if decisions:
        if model not in (None, "validity") or any((country, changes, show, addresses, tune, output)):
            raise click.UsageError("--decisions refits the validity model, and takes no other option")
        _refit()
        return
    trainer = Trainer(
        model or ("levels" if country else "tagger"),
        changes,
        country=country,
        database=connect() if country and not show else None,
        address_files=addresses,
        progress=ProgressBar(),
    )
    if show:
        click.echo("\n".join(f"{name}={value}" for name, value in trainer.settings))
        return
    if tune:
        findings = trainer.tune(trials or 20, folds or 1, study)
        best = " ".join(f"{name}={value}" for name, value in findings.best.items())
        click.echo(
            f"{findings.complete} trials complete, {findings.pruned} pruned. "
            f"Best, at {findings.score:.2%}: {best}"
        )
    outcome = trainer.train(output)
    click.echo(f"Scored {outcome.score:.2%} on held-out examples. Stored in {outcome.folder}")
    if model == "roberta" and not output:
        click.echo("To put it to use: geocordon review validity roberta")
    elif not output:
        click.echo("It is now in use. Delete that folder to go back.")


def _refit() -> None:
    from geocordon.gis.review.validity import refit_validity

    outcome = refit_validity(connect(), ProgressBar())
    click.echo(
        f"Refitted on {outcome.fitted:,} decisions. Log loss on {outcome.held_out:,} others: "
        f"{outcome.old_loss:.3f} before, {outcome.new_loss:.3f} after."
    )
    click.echo("The new model is better, and is kept." if outcome.is_better else "The old model is kept.")
