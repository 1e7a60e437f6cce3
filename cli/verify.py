"""`geocordon verify`."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from geocordon.cli.columns import column_options, echo_account
from geocordon.cli.country import country_option
from geocordon.cli.progress import ProgressBar
from geocordon.gis.gc_pause import collector_paused

if TYPE_CHECKING:
    from geocordon.gis.resolver import Verification, Verifier


@click.command()
@click.argument("address", required=False)
@country_option("A code or a name. With --input, for the rows that have none.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--explain", is_flag=True, help="Show the readings that were weighed, with their evidence.")
@click.option("--input", "source", type=click.Path(path_type=Path), help="A table of addresses.")
@click.option("--output", type=click.Path(path_type=Path), help="The table to write: .csv, .xlsx or .json.")
@click.option("--jobs", type=click.IntRange(min=1), default=1, show_default=True, help="Processes to use.")
@column_options
def verify(
    address: str | None,
    country: str,
    as_json: bool,
    explain: bool,
    source: Path | None,
    output: Path | None,
    jobs: int,
    columns: dict[str, list[str]],
    encoding: str | None,
) -> None:
    """Find the administrative units of one ADDRESS, or of each row of a table."""
    if address is not None and not (source or output):
        result = _verifier().verify(address, country, explain)
        click.echo(json.dumps(_plain(result), ensure_ascii=False, indent=2) if as_json else _text(result))
    elif source and output and address is None and not (as_json or explain):
        _verify_table(source, output, country, jobs, columns, encoding)
    else:
        raise click.UsageError("give an ADDRESS, or else --input and --output without --json or --explain")


def _verifier() -> Verifier:
    from geocordon.gis.database import connect
    from geocordon.gis.resolver import Verifier

    return Verifier(connect())


@collector_paused(is_last_work=True)
def _verify_table(
    source: Path,
    output: Path,
    country: str,
    jobs: int,
    columns: dict[str, list[str]],
    encoding: str | None,
) -> None:
    from geocordon.gis.resolver import COLUMNS
    from geocordon.gis.tables import check_output, read_table, write_table

    check_output(output)
    verify_many = partial(_verifier().verify_many, progress=ProgressBar())
    table = read_table(source, columns, encoding=encoding, verify=verify_many)
    echo_account(table.account)
    addresses = [(address, typed or country) for address, typed in table.addresses()]
    statuses: Counter[str] = Counter()

    def rows() -> Iterator[Sequence[object]]:
        for result in verify_many(addresses, jobs, only_columns=True):
            statuses[result.status] += 1
            yield result[: len(COLUMNS)]

    write_table(output, *table.extended(COLUMNS, rows()))
    counts = ", ".join(f"{count:,} {status}" for status, count in statuses.most_common())
    click.echo(f"Wrote {len(addresses):,} rows to {output}: {counts}")


def _plain(value: object) -> object:
    if not isinstance(value, tuple):
        return value
    items = map(_plain, value)
    return dict(zip(value._fields, items, strict=True)) if hasattr(value, "_fields") else list(items)


def _text(result: Verification) -> str:
    rows = [
        ("Status", f"{result.status}, confidence {result.confidence:.1%}"),
        ("Standard address", result.standard_address),
        ("Country", result.country_code),
        *(
            (f"Level {level}", "  ".join(map(str, filter(None, result[3 * level - 2 : 3 * level + 1]))))
            for level in (1, 2, 3)
        ),
        ("Postcode", result.postcode),
        ("Site", f"within {result.radius_km:g} km of {result.lat}, {result.lon}" if result.radius_km else ""),
        ("Quality score", f"{result.quality_score:.2f}"),
        *(("Note", note) for note in result.notes),
    ]
    if len(result.candidates) > 1:
        rows += [("Candidate", f"{one.probability:4.0%}  {one.chain}") for one in result.candidates]
    lines = [f"{label:<18}{value}" for label, value in rows if value]
    for reading in result.readings:
        lines += ["", f"{reading.score:+6.1f}  {reading.chain} ({reading.probability:.1%})"]
        lines += [f"  {item.weight:+6.1f}  {item.name}: {item.detail}" for item in reading.evidence]
    return "\n".join(lines)
