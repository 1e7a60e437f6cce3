"""The review commands for duplicates and for the validity model."""

from pathlib import Path

import click

from geocordon.cli.progress import ProgressBar
from geocordon.cli.register import registers_option
from geocordon.cli.terminal import echo_table
from geocordon.gis.language import N_, _
from geocordon.gis.terms import term

_SHOWN = 20


@click.command()
@registers_option
@click.option("--all", "include_ruled", is_flag=True, help="Also the pairs that someone has ruled on.")
@click.option(
    "--output", type=click.Path(path_type=Path), help="Write every pair here: .csv, .xlsx or .json."
)
def duplicates(registers: tuple[str, ...], include_ruled: bool, output: Path | None) -> None:
    """List firms that seem to be registered twice. Nothing is merged."""
    from geocordon.gis.database import connect
    from geocordon.gis.matching import Firm, find_duplicates
    from geocordon.gis.tables import check_output, write_table

    if output:
        check_output(output)
    pairs = find_duplicates(connect(), registers, include_ruled=include_ruled, progress=ProgressBar())
    if output:
        columns = [*Firm._fields, *(f"other_{field}" for field in Firm._fields), "score", "ruling"]
        write_table(output, columns, ([*each.first, *each.second, each.score, each.ruling] for each in pairs))
        click.echo(_("Wrote {count:,} pairs to {output}", count=len(pairs), output=output))
        return
    rows = [
        (*ahead, str(firm.site_key), firm.id, firm.name[:40], firm.address)
        for each in pairs[:_SHOWN]
        for ahead, firm in (((each.score, each.ruling), each.first), ((None, ""), each.second))
    ]
    echo_table(
        (N_("score"), N_("ruling"), N_("site"), N_("id"), N_("name"), N_("address")),
        rows,
        empty=_("No duplicates await review."),
    )
    if len(pairs) > _SHOWN:
        click.echo(
            _(
                "These are the likeliest {shown} of {count:,} pairs; --output FILE writes them all.",
                shown=_SHOWN,
                count=len(pairs),
            )
        )


@click.command()
@click.argument("sites", metavar="SITE SITE", nargs=2, type=click.IntRange(1, 2**62))
@click.argument("ruling", type=click.Choice(["same", "different", "undo"]))
@click.option("--evidence", default="", help="How you know.")
def pair(sites: tuple[int, int], ruling: str, evidence: str) -> None:
    """Record whether two sites are one firm, or undo the ruling. Both stay on any list."""
    from geocordon.gis.database import connect
    from geocordon.gis.matching import rule_on_duplicate

    rule_on_duplicate(connect(), *sites, {"same": True, "different": False}.get(ruling), evidence)
    both = _("sites {sites} and {other_sites}", sites=sites[0], other_sites=sites[1])
    click.echo(
        _("Undid the ruling on {both}.", both=both)
        if ruling == "undo"
        else _("Recorded {both} as {ruling}.", both=both, ruling=term(ruling))
    )


@click.command()
@registers_option
def rulings(registers: tuple[str, ...]) -> None:
    """List the rulings on duplicates, newest first."""
    from geocordon.gis.database import connect
    from geocordon.gis.matching import duplicate_rulings

    rows = [
        (
            *(f"{it.first_key} {it.second_key}", it.first_name[:30], it.second_name[:30], it.ruling),
            *(f"{it.ruled_at.astimezone():%Y-%m-%d %H:%M}", it.actor, it.evidence),
        )
        for it in duplicate_rulings(connect(), registers)
    ]
    echo_table(
        (N_("sites"), N_("name"), N_("other name"), N_("ruling"), N_("when"), N_("by"), N_("evidence")),
        rows,
        empty=_("No rulings."),
    )


@click.command()
@click.argument("model", type=click.Choice(["default", "roberta"]), default="default")
def validity(model: str) -> None:
    """Score every site's address with a validity model. Imports do not."""
    from geocordon.gis.database import connect
    from geocordon.gis.review.validity import choose_validity_model

    count = choose_validity_model(connect(), model == "roberta", ProgressBar())
    click.echo(_("The {model} model is in use, and has scored {count:,} sites.", model=model, count=count))
