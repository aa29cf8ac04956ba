"""Tags and frames."""

from __future__ import annotations

from datetime import datetime, timezone
from struct import Struct
from typing import BinaryIO

NULL, FALSE, TRUE, INT, LONG, FLOAT, DOUBLE, CHARARRAY, BYTEARRAY = range(9)
BIGINTEGER, BIGDECIMAL, DATETIME, TUPLE, BAG, MAP, BAG_IN_FILE = range(9, 16)

LENGTH = Struct(">i")
EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)


def read_frame(stream: BinaryIO) -> bytes | None:
    """None at the end of the stream."""
    head = stream.read(LENGTH.size)
    return stream.read(LENGTH.unpack(head)[0]) if len(head) == LENGTH.size else None
