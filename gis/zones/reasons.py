"""Wording a verdict's reason in the reader's language. Its sentences are in sql/schema/46_reasons.sql."""

import json
import re

from geocordon.gis.language import ENGLISH, _, current_language

_VALUE = re.compile(r"%(\d)\$s")


def worded_reason(reason: str, reason_data: str) -> str:
    """`reason_data` is JSON: for each sentence, its template and then its values.

    A reason without data, such as an official's own words, is shown as it was stored.
    """
    if current_language() == ENGLISH:
        return reason
    return " ".join(_sentence(*each) for each in json.loads(reason_data)) if reason_data else _(reason)


def _sentence(template: str, *values: str) -> str:
    from geocordon.gis.gazetteer.local_names import local_chain

    # A value is a phrase of ours, a chain of units, or a number.
    return _VALUE.sub(lambda found: local_chain(_(values[int(found[1]) - 1])), _(template))
