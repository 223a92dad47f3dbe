"""Reads the JSON that the native module gives."""

import decimal
import json
from typing import Any


def _integer(digits: str) -> int:
    # `int` refuses a string of over 4,300 digits.
    return int(decimal.Decimal(digits))


def loads(text: str) -> dict[str, Any]:
    answer: dict[str, Any] = json.loads(text, parse_int=_integer)
    return answer
