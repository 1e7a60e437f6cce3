"""Asking a firm where its plant is: whom to write to, and what to say."""

import re
from datetime import date

from geocordon.data.folding import fold
from geocordon.gis.registers.sites import Site

_CONTACT = re.compile(
    "contact|kontakt|mail|correo|courriel|phone|telefon|^tel(no|nr)?\\d?$|mobile|fax|website|homepage"
    "|담당|연락|전화|팩스|메일|联系|聯絡|电话|電話|传真|邮箱|担当|連絡"
)
# It does not name the zone, so that a firm cannot choose its answer to suit.
_LETTER = """Dear {site.name},

Our register of food manufacturers has your firm, under the number {site.id}, at this address: {site.address}

We need to know exactly where your products are made. Please send us by {due:%d %B %Y}:
1. The full address of each plant, in English and in the local language. An office is not a plant.
2. The latitude and longitude of each plant, and the name of the map or device that you read them from.
3. A copy of a licence or another official document that shows the plant's address.

Until we have your answer, restrictions on imports may apply to your products."""


def contacts(site: Site) -> dict[str, str]:
    """Return the register's columns that say how to reach the firm."""
    found: dict[str, dict[str, None]] = {}
    for row in site.details:
        for heading, cell in row.items():
            if cell and _CONTACT.search(fold(heading)):
                found.setdefault(heading, {})[cell] = None
    return {heading: "; ".join(cells) for heading, cells in found.items()}


def letter(site: Site, due: date) -> str:
    return _LETTER.format(site=site._replace(name=site.name or "Sir or Madam"), due=due)
