"""The request loop."""

from __future__ import annotations

import faulthandler
import io
import os
import sys
from itertools import count
from operator import length_hint
from typing import Any, Callable

from .decode import decode
from .encode import encode
from .errors import describe
from .script import Script, prepare_imports
from .wire import LENGTH, read_frame

_INPUT, _OUTPUT = 3, 4


class Host:
    def __init__(self, path: str) -> None:
        self._path = path
        self._script: Script | None = None
        self._functions: dict[int, Callable[..., Any]] = {}
        self._handles = count()
        self._failed_call: int | None = None

    def reply(self, frame: bytes) -> bytearray:
        out = bytearray(LENGTH.size)
        self._failed_call = None
        try:
            encode(out, (None,))
            self._answer(out, decode(frame))
        except BaseException as error:  # noqa: BLE001
            del out[LENGTH.size :]
            message, notes = describe(error)
            if self._script is None:
                message = f"cannot load '{os.path.basename(self._path)}': {message}"
            code = "function-failed" if self._script else "python-script"
            encode(out, ((code, message, notes, self._failed_call),))
        LENGTH.pack_into(out, 0, len(out) - LENGTH.size)
        return out

    def _answer(self, out: bytearray, request: list[Any]) -> None:
        name, subject = request[:2]
        script = self._script = self._script or Script(self._path)
        if name == "call":
            self._call(out, self._functions[subject], request[3:])
        elif name == "names":
            encode(out, (script.names(subject[0]),))
        elif name == "bind":
            if request[2]:
                raise TypeError("a Python function takes no arguments in DEFINE")
            encode(out, (script.schema(subject[-1], request[3]), None, False, None))
        elif name == "open":
            handle = next(self._handles)
            self._functions[handle] = script.function(subject[-1])
            encode(out, (handle,))
        elif name == "close":
            del self._functions[subject]
        else:
            raise ValueError(f"unknown request {name}")

    def _call(self, out: bytearray, function: Callable[..., Any], calls: list[Any]) -> None:
        left = iter(calls)
        try:
            # Not starmap: it would take a StopIteration of the function's for the end of the batch.
            encode(out, (function(*arguments) for arguments in left))
        except BaseException:
            self._failed_call = len(calls) - length_hint(left) - 1
            raise
        encode(out, ({},))


def _leave_pipes() -> None:
    """A fork that held them would hide the host's end from Trotter."""
    nothing = os.open(os.devnull, os.O_RDWR)
    for descriptor in (_INPUT, _OUTPUT):
        os.dup2(nothing, descriptor, inheritable=False)
    os.close(nothing)


def serve(path: str) -> None:
    faulthandler.enable()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True, write_through=False)
    for descriptor in (_INPUT, _OUTPUT):
        os.set_inheritable(descriptor, False)
    os.register_at_fork(after_in_child=_leave_pipes)
    prepare_imports(path)
    host = Host(path)
    printed = (sys.stdout, sys.stderr)
    with open(_INPUT, "rb") as requests, open(_OUTPUT, "wb") as replies:
        while (frame := read_frame(requests)) is not None:
            reply = host.reply(frame)
            for stream in printed:
                if not stream.closed:
                    stream.flush()
            replies.write(reply)
            replies.flush()
