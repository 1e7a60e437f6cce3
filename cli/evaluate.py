"""`geocordon evaluate`."""

import json
from pathlib import Path

import click

from geocordon.classifier.levels.features import LEVELS
from geocordon.cli.country import country_option
from geocordon.cli.progress import ProgressBar
from geocordon.cli.terminal import echo_table
from geocordon.gis.database import connect
from geocordon.gis.training import evaluate_levels


@click.command()
@country_option("Whose level classifier to score; by default China's.")
@click.option(
    "--shared", is_flag=True, help="Score the shared classifier, on all the countries that it serves."
)
@click.option(
    "--unseen", is_flag=True, help="Also train one without a fifth of the names, and score it on those."
)
@click.option("--plot", type=click.Path(path_type=Path), help="Draw the ROC curves: .png, .svg or .pdf.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with the points of the ROC curves.")
def evaluate(country: str, shared: bool, unseen: bool, plot: Path | None, as_json: bool) -> None:
    """Score a level classifier: confusion matrix, precision, recall, F1 and ROC."""
    from geocordon.classifier.levels.evaluation import plot_curves
    from geocordon.gis.tables import atomic_output, check_output

    if shared and country:
        raise click.UsageError("give --country or --shared, not both")
    if plot:
        check_output(plot, (".png", ".svg", ".pdf"))
    country, database = ("", None) if shared else (country or "CN", connect())
    evaluations = evaluate_levels(country, unseen=unseen, database=database, progress=ProgressBar())
    if plot:
        with atomic_output(plot) as draft:
            plot_curves(evaluations, draft)
    if as_json:
        plain = [one._asdict() | {"levels": [level._asdict() for level in one.levels]} for one in evaluations]
        click.echo(json.dumps(plain))
        return
    for one in evaluations:
        click.echo(
            f"{country or 'Shared'}, {one.protocol}: accuracy {one.accuracy:.2%} "
            f"(a plain look-up: {one.look_up:.2%})"
        )
        rows = [
            [
                level.level,
                *one.confusion[LEVELS.index(level.level)],
                *(f"{score:.2%}" for score in level[2:5]),
                f"{level.auc:.4f}",
            ]
            for level in one.levels
        ]
        echo_table(
            ["Actual", *(f"as {level}" for level in LEVELS), "Precision", "Recall", "F1", "ROC AUC"], rows
        )
        click.echo()
