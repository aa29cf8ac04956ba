"""Words an exception for the user."""

from __future__ import annotations

import os
import re
import sys
import traceback

_OURS = os.path.dirname(os.path.dirname(os.path.abspath(__file__))) + os.sep
_STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep
_MOST_FRAMES = 8
_MOST_CHARACTERS = 2000

_OLD_SYNTAX = r"""^\s*(print|exec)\s+[^\s(=]|:\s*print\s+[^\s(=]|except\s+[^:]+,\s*\w+\s*:|raise\s+\w+\s*,"""
_OLD_TOKENS = r"""\b\d+L\b|\b0\d+\b|\bur['"]|<>|`|lambda\s*\("""
_OLD_NAMES = (
    r"name '(unicode|basestring|long|xrange|unichr|reduce|cmp)' is not defined"
    r"|no attribute '(iteritems|iterkeys|itervalues|has_key)'"
    r"|No module named '(java|javax|org|com|urllib2|urlparse|cPickle|c?StringIO)'"
)


def describe(error: BaseException) -> tuple[str, tuple[str, ...]]:
    """The message, and notes with the user's own frames and advice."""
    if isinstance(error, RuntimeError) and isinstance(error.__cause__, StopIteration):
        error = error.__cause__  # The generator that makes the calls has wrapped it.
    places = [
        _place(frame.filename, frame.lineno, frame.line, f", in {frame.name}")
        for frame in traceback.extract_tb(error.__traceback__)
        if _is_users(frame.filename)
    ]
    if isinstance(error, SyntaxError) and error.filename and _is_users(error.filename):
        places.append(_place(error.filename, error.lineno, error.text))
    notes = places[::-1][:_MOST_FRAMES]
    if len(places) > _MOST_FRAMES:
        notes.append(f"and {len(places) - _MOST_FRAMES} more calls")
    if error.__cause__ is not None:
        notes.append(f"caused by {_summary(error.__cause__)}")
    if _is_python_2(error):
        notes.append("this looks like Python 2 or Jython code, which REGISTER ... USING jython runs")
    elif isinstance(error, ModuleNotFoundError):
        notes.append(f"install it for {sys.executable}, or activate the environment that has it")
    return _summary(error), tuple(notes)


def _summary(error: BaseException) -> str:
    try:
        text = str(error.msg if isinstance(error, SyntaxError) else error)[:_MOST_CHARACTERS]
    except Exception:  # noqa: BLE001
        text = ""
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


def _is_users(path: str) -> bool:
    is_library = path.startswith((_OURS, _STANDARD_LIBRARY, "<")) or re.search("/(site|dist)-packages/", path)
    return path == sys.argv[0] or not is_library


def _place(path: str, line: int | None, code: str | None, within: str = "") -> str:
    near = os.path.relpath(path)
    shown = path if near.startswith("..") else near
    return f"at {shown}:{line}{within}" + (f": {code.strip()[:200]}" if code else "")


def _is_python_2(error: BaseException) -> bool:
    if isinstance(error, SyntaxError):
        return isinstance(error, TabError) or bool(re.search(f"{_OLD_SYNTAX}|{_OLD_TOKENS}", (error.text or "")[:200]))
    return isinstance(error, (NameError, AttributeError, ImportError)) and bool(re.search(_OLD_NAMES, _summary(error)))
