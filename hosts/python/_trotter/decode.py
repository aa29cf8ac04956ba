"""Pig's values as Python's."""

from __future__ import annotations

from bisect import bisect_right
from datetime import datetime, timedelta, timezone, tzinfo
from decimal import Decimal
from functools import lru_cache
from importlib import import_module
from struct import Struct
from typing import Any, Iterator, Sequence

from .wire import (
    BAG,
    BAG_IN_FILE,
    BIGDECIMAL,
    BYTEARRAY,
    CHARARRAY,
    DATETIME,
    DOUBLE,
    EPOCH,
    FLOAT,
    INT,
    LENGTH,
    LONG,
    MAP,
    TRUE,
    TUPLE,
    read_frame,
)

_head = Struct(">Bi").unpack_from
_long = Struct(">q").unpack_from
_double = Struct(">d").unpack_from
# Lets a tag and a count be read in one step, even where the last value is only a tag.
_PADDING = bytes(4)
_CONSTANTS = (None, False, True)


def decode(frame: bytes) -> list[Any]:
    data = frame + _PADDING
    values: list[Any] = []
    at = 0
    while at < len(frame):
        at = _read(data, at, 1, values)
    return values


def _read(data: bytes, at: int, count: int, values: list[Any]) -> int:
    """Appends `count` values, and gives where they end. It is one loop because a call costs more than a value."""
    while count:
        count -= 1
        tag, size = _head(data, at)
        at += 5
        if tag == CHARARRAY:
            values.append(data[at : at + size].decode())
            at += size
        elif tag == INT:
            values.append(size)
        elif tag == TUPLE:
            items: list[Any] = []
            at = _read(data, at, size, items)
            values.append(tuple(items))
        elif tag == DOUBLE or tag == FLOAT:
            values.append(_double(data, at - 4)[0])
            at += 4
        elif tag == LONG:
            values.append(_long(data, at - 4)[0])
            at += 4
        elif tag <= TRUE:
            values.append(_CONSTANTS[tag])
            at -= 4
        elif tag == BYTEARRAY:
            values.append(data[at : at + size])
            at += size
        else:
            at = _read_rare(data, at, tag, size, values)
    return at


def _read_rare(data: bytes, at: int, tag: int, size: int, values: list[Any]) -> int:
    items: list[Any] = []
    if tag == BAG:
        values.append(items)
        return _read(data, at, size, items)
    if tag == MAP:
        end = _read(data, at, size * 2, items)
        values.append(dict(zip(items[::2], items[1::2])))
    elif tag == DATETIME:
        end = _read(data, at + 4, 2, items)
        values.append(_datetime(_long(data, at - 4)[0], _zone(*items)))
    elif tag == BAG_IN_FILE:
        end = _read(data, at + 4, 1, items)
        values.append(LargeBag(items[0], _long(data, at - 4)[0]))
    else:
        end = at + size
        # int() refuses text of more than 4300 digits.
        number = Decimal(data[at:end].decode())
        values.append(number if tag == BIGDECIMAL else int(number))
    return end


@lru_cache(maxsize=None)
def _zone(offset: int, name: str | None) -> tzinfo:
    try:
        if name is not None:
            zone: tzinfo = import_module("zoneinfo").ZoneInfo(name)
            return zone
    except (ImportError, KeyError, ValueError):
        pass  # Python 3.8, or a system that lacks the zone.
    return timezone(timedelta(milliseconds=offset))


def _datetime(millis: int, zone: tzinfo) -> datetime:
    try:
        return (EPOCH + timedelta(milliseconds=millis)).astimezone(zone)
    except OverflowError:
        raise ValueError("an argument has a datetime outside Python's years, 1 to 9999") from None


class LargeBag(Sequence[Any]):
    """A bag that is read from its file a frame at a time. The file lasts until the function's batch is over."""

    def __init__(self, path: str, size: int) -> None:
        self._path = path
        self._size = size
        # The first index and the file position of each frame that has been reached.
        self._starts = [0]
        self._positions = [0]
        self._held = (0, decode(b""))

    def __len__(self) -> int:
        return self._size

    def __repr__(self) -> str:
        return f"<a bag of {self._size} tuples>"

    def __iter__(self) -> Iterator[Any]:
        index = 0
        while index < self._size:
            _, tuples = self._frame_with(index)
            index += len(tuples)
            yield from tuples

    def __getitem__(self, index: int | slice) -> Any:  # noqa: ANN401
        if isinstance(index, slice):
            return [self[each] for each in range(self._size)[index]]
        if not -self._size <= index < self._size:
            raise IndexError("bag index out of range")
        start, tuples = self._frame_with(index % self._size)
        return tuples[index % self._size - start]

    def _frame_with(self, index: int) -> tuple[int, list[Any]]:
        while not 0 <= index - self._held[0] < len(self._held[1]):
            number = bisect_right(self._starts, index) - 1
            with open(self._path, "rb") as file:
                file.seek(self._positions[number])
                frame = read_frame(file)
            if frame is None:
                raise EOFError("a large bag cannot be kept after its call: copy it with list()")
            self._held = (self._starts[number], decode(frame))
            if number == len(self._starts) - 1:
                self._starts.append(self._starts[-1] + len(self._held[1]))
                self._positions.append(self._positions[-1] + LENGTH.size + len(frame))
        return self._held
