"""Reading a date from a cell."""

import re
from datetime import date

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_TIME = re.compile(r"[T ]\s*\d\d?:\d\d.*")
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)")
_PART = re.compile(r"\d{1,8}|[a-z]{3,}")


def read_date(text: str) -> date | None:
    """Return None for what is no date, and for one such as 03/04/2027 whose day and month may be swapped."""
    text = _TIME.sub("", text.strip()).lower()
    parts = list(compact.groups()) if (compact := _COMPACT.fullmatch(text)) else _PART.findall(text)
    numbers = [part for part in parts if part.isdigit()]
    months = [_MONTHS.index(part[:3]) + 1 for part in parts if part[:3] in _MONTHS]
    if len(parts) != 3 or len(numbers) + len(months) != 3 or len(months) > 1:
        return None
    if len(numbers[0]) == 4:
        year, *rest = map(int, numbers)
        orders = {(*months, *rest)}
    elif len(numbers[-1]) == 4:
        *rest, year = map(int, numbers)
        orders = {(*months, *rest), (*months, *reversed(rest))}
    else:
        return None
    try:
        [(month, day)] = [order for order in orders if order[0] <= len(_MONTHS)]
        return date(year, month, day)
    except ValueError:
        return None
