"""Wording a verdict's reason in the reader's language. Its sentences are in sql/schema/46_reasons.sql."""

import json
import re
from functools import partial

from geocordon.gis.language import ENGLISH, _, current_language
from geocordon.gis.said import said_as

_VALUE = re.compile(r"%(\d)\$s")


def worded_reason(reason: str, reason_data: str) -> str:
    """`reason_data` is JSON: for each sentence, its template and values, or an official's own words.

    A reason without data is shown as it was stored, unless it is one fixed sentence.
    """
    if current_language() == ENGLISH:
        return reason
    if not reason_data:
        return _(reason)
    return " ".join(each if isinstance(each, str) else _sentence(*each) for each in json.loads(reason_data))


def said_reason(reason: str, reason_data: str) -> str:
    """Return the English reason, for `gis.said.worded` to word later."""
    return said_as(reason, partial(worded_reason, reason, reason_data))


def _sentence(template: str, *values: str) -> str:
    from geocordon.gis.gazetteer.local_names import local_chain

    # A value is a phrase of ours, a chain of units, or a number.
    return _VALUE.sub(lambda found: local_chain(_(values[int(found[1]) - 1])), _(template))
