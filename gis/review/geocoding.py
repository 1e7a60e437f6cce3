"""Geocoding all of a zone's undetermined sites. The pins go into a review sheet, to be accepted together."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlsplit

from geocordon.gis.access import Actor, local_actor
from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import _
from geocordon.gis.progress import Progress, silent
from geocordon.gis.review.decisions import last_decisions
from geocordon.gis.review.opinions import opinions
from geocordon.gis.review.pins import pin_text
from geocordon.gis.review.queue import review_queue
from geocordon.gis.review.services import Client
from geocordon.gis.review.sheets import write_sheet
from geocordon.gis.review.targets import Target
from geocordon.gis.tables import check_output


def propose_pins(
    database: Database,
    path: Path | str,
    zone: Target,
    registers: Sequence[str] = (),
    *,
    service: str,
    url: str,
    actor: Actor | None = None,
    progress: Progress = silent,
) -> Counter[str]:
    """Write a sheet of the pins that agree with their addresses, and return the count of each outcome."""
    check_output(path)
    client = Client(database, service, url, pauses=False)
    if not client.service.may_store or urlsplit(url).hostname in (None, client.service.host):
        raise GeocordonError(
            _("geocoding in bulk needs your own Nominatim or Photon; the public services forbid it")
        )
    queue = review_queue(database, zone, registers, only="undetermined", limit=None)
    # A reviewer has said that the others are not where their address is, or not only there.
    items = [item for item in queue.items if item.site.status != "reviewed"]
    sites = [item.site for item in items]
    seen = last_decisions(database, [site.key for site in sites])
    outcomes, answers = Counter({"decided before": queue.total - len(items)}), {}
    for done, opinion in enumerate(opinions(database, sites, client, actor or local_actor()), 1):
        outcomes[opinion.outcome] += 1
        if opinion.pin and opinion.outcome == "agrees":
            evidence = f"{service.capitalize()} found {opinion.detail}. {client.service.credit}"
            answers[opinion.site_key] = {"pin": pin_text(opinion.pin), "evidence": evidence}
        progress(_("Geocoding"), done, len(sites))
    write_sheet(database, path, [item for item in items if item.site.key in answers], seen, answers=answers)
    return +outcomes
