"""Python's values as Pig's."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from numbers import Integral, Real
from struct import Struct
from typing import Any

from .wire import (
    BAG,
    BIGDECIMAL,
    BIGINTEGER,
    BYTEARRAY,
    CHARARRAY,
    DATETIME,
    DOUBLE,
    EPOCH,
    FALSE,
    INT,
    LONG,
    MAP,
    NULL,
    TRUE,
    TUPLE,
)

_head = Struct(">Bi").pack
_long = Struct(">Bq").pack
_double = Struct(">Bd").pack
_MILLISECOND = timedelta(milliseconds=1)


def encode(out: bytearray, values: Iterable[Any]) -> None:
    """Appends each value before it asks for the next, which may be the same object changed."""
    for value in values:
        kind = type(value)
        if kind is str:
            text = value.encode("utf-8", "replace")
            out += _head(CHARARRAY, len(text))
            out += text
        elif kind is int:
            if -0x80000000 <= value <= 0x7FFFFFFF:
                out += _head(INT, value)
            elif -0x8000000000000000 <= value <= 0x7FFFFFFFFFFFFFFF:
                out += _long(LONG, value)
            else:
                # str() refuses an int of more than 4300 digits.
                _put_bytes(out, BIGINTEGER, str(Decimal(value)).encode())
        elif kind is float:
            out += _double(DOUBLE, value)
        elif kind is tuple:
            out += _head(TUPLE, len(value))
            encode(out, value)
        elif value is None:
            out.append(NULL)
        elif kind is bool:
            out.append(TRUE if value else FALSE)
        elif kind is list:
            _put_bag(out, value)
        else:
            _put_rare(out, value)


def _put_bytes(out: bytearray, tag: int, content: bytes) -> None:
    out += _head(tag, len(content))
    out += content


def _put_bag(out: bytearray, items: Iterable[object]) -> None:
    start = len(out)
    out += _head(BAG, 0)
    count = 0
    for item in items:
        count += 1
        row = item if isinstance(item, tuple) else _as_row(item)
        out += _head(TUPLE, len(row))
        encode(out, row)
    out[start : start + 5] = _head(BAG, count)


def _as_row(item: object) -> tuple[object, ...]:
    """A list in a bag is a row, unless it holds only tuples and so is a bag itself."""
    if isinstance(item, list) and not all(isinstance(field, tuple) for field in item):
        return tuple(item)
    return (item,)


def _put_rare(out: bytearray, value: object) -> None:
    if isinstance(value, (bytes, bytearray, memoryview)):
        _put_bytes(out, BYTEARRAY, bytes(value))
    elif isinstance(value, Mapping):
        out += _head(MAP, len(value))
        for key, entry in value.items():
            encode(out, (key.decode("utf-8", "replace") if isinstance(key, bytes) else str(key), entry))
    elif isinstance(value, Decimal) and value.is_finite():
        _put_bytes(out, BIGDECIMAL, str(value).encode())
    elif isinstance(value, datetime) and value.tzinfo is not None and (offset := value.utcoffset()) is not None:
        out += _long(DATETIME, (value - EPOCH) // _MILLISECOND)
        encode(out, (offset // _MILLISECOND, getattr(value.tzinfo, "key", None)))
    elif isinstance(value, Iterable) and not isinstance(value, (str, tuple, Enum)) and not hasattr(value, "dtype"):
        _put_bag(out, value)
    else:
        encode(out, (_plain(value),))


def _plain(value: object) -> object:
    """The nearest value of a built-in type."""
    if isinstance(value, Enum):
        return value.value
    if hasattr(value, "dtype") and hasattr(value, "tolist"):
        # NumPy's scalars and arrays. For a scalar this is item().
        plain = value.tolist()
        if type(plain) is not type(value):
            return plain
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, tuple):
        return tuple(value)
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, (Real, Decimal)):
        return float(value)
    if isinstance(value, (date, time)):
        # With no zone it travels as text, so that Trotter reads it in the script's default one.
        return value.isoformat()
    raise TypeError(f"the result holds a value of type {type(value).__name__}, and Pig has no such type")
