"""A count as people type it: 20000, 20,000 or 20_000."""

from __future__ import annotations

import re
from numbers import Integral

from fragc.errors import FragcError, quoted


def whole_number(what: str, value: object, least: int, most: int) -> int:
    if isinstance(value, str) and re.fullmatch(
        r"-?(\d{1,30}|\d{1,3}([,_]\d{3}){1,9})", value.strip()
    ):
        value = int(value.replace(",", ""))
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise FragcError(f"{what} must be a whole number, not {quoted(value)}")
    number = int(value)
    if not least <= number <= most:
        raise FragcError(f"{what} must be from {least:,} to the limit of {most:,}, not {number:,}")
    return number
