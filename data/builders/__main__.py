"""Rebuild gazetteer packs: `python -m geocordon.data.builders [COUNTRY...]`."""

from collections.abc import Iterator
from importlib import import_module

import click

from geocordon.data.builders.continuity import keep_codes
from geocordon.data.builders.estates import add_estates
from geocordon.data.builders.notice import update_notice
from geocordon.data.builders.records import BuildError, Draft
from geocordon.data.builders.writing import write_pack
from geocordon.data.countries import NAMES
from geocordon.data.pack import read_pack

_OWN_BUILDERS = {"CN": "china", "JP": "japan", "KH": "cambodia", "KR": "korea"}


def _drafts(countries: list[str]) -> Iterator[Draft]:
    for country in countries:
        if country in _OWN_BUILDERS:
            yield import_module(f"{__package__}.{_OWN_BUILDERS[country]}").build()
    if others := [country for country in countries if country not in _OWN_BUILDERS]:
        yield from import_module(f"{__package__}.world").build(others)


@click.command()
@click.argument("countries", nargs=-1)
def main(countries: tuple[str, ...]) -> None:
    """Rebuild the packs of COUNTRIES, given as two-letter codes, or else all packs."""
    codes = [country.upper() for country in countries] or sorted(NAMES)
    if unknown := [code for code in codes if code not in NAMES]:
        raise click.ClickException(f"Not a two-letter country code: {', '.join(unknown)}")
    try:
        for draft in _drafts(codes):
            add_estates(draft)
            keep_codes(draft, read_pack(draft.country).units.to_pylist())
            write_pack(draft)
            counts = f"{len(draft.units)} units, {len(draft.places)} places, {len(draft.postcodes)} postcodes"
            click.echo(f"{draft.country}: {counts}")
        import_module(f"{__package__}.notices").write_names()
    except BuildError as error:
        raise click.ClickException(str(error)) from error
    finally:
        update_notice()  # the packs before a failed one have been written


if __name__ == "__main__":
    main()
