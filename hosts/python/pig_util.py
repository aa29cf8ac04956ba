"""What scripts import from Apache Pig's module of this name, and the decorators that its Jython engine defines."""

from __future__ import annotations

import functools
import sys
import traceback
from typing import Any, Callable, TextIO, TypeVar, cast

__all__ = ["outputSchema", "outputSchemaFunction", "schemaFunction", "udf_logging", "write_user_exception"]

_Function = TypeVar("_Function", bound=Callable[..., Any])

# By module, name and decorator. An outer decorator may hide the attribute that says the same.
declared: dict[tuple[str, str, str], str] = {}


def _declare(attribute: str, text: str) -> Callable[[_Function], _Function]:
    if not isinstance(text, str):
        raise TypeError(f"{attribute} takes text, as in @{attribute}('name:chararray')")

    def mark(function: _Function) -> _Function:
        declared[getattr(function, "__module__", ""), getattr(function, "__name__", ""), attribute] = text
        if hasattr(function, attribute) or not hasattr(function, "__dict__"):
            function = cast("_Function", functools.partial(function))
        setattr(function, attribute, text)
        return function

    return mark


def outputSchema(schema_str: str) -> Callable[[_Function], _Function]:
    """Declares what a function gives, such as 'word:chararray'."""
    return _declare("outputSchema", schema_str)


def outputSchemaFunction(name: str) -> Callable[[_Function], _Function]:
    """Names the function that works out the result's schema from that of the arguments."""
    return _declare("outputSchemaFunction", name)


def schemaFunction(name: str) -> Callable[[_Function], _Function]:
    """Marks a function that gives a schema, which Pig Latin cannot call."""
    return _declare("schemaFunction", name)


class udf_logging:
    """Sets the level of Python's root logger, which writes to standard error."""

    udf_log_level = 20

    @classmethod
    def _set(cls, level: int) -> None:
        import logging

        cls.udf_log_level = level
        logging.basicConfig()
        logging.getLogger().setLevel(level)

    set_log_level_error = functools.partialmethod(_set, 40)
    set_log_level_warn = functools.partialmethod(_set, 30)
    set_log_level_info = functools.partialmethod(_set, 20)
    set_log_level_debug = functools.partialmethod(_set, 10)


def write_user_exception(filename: str, stream_err_output: TextIO, num_lines_offset_trace: int = 0) -> None:
    """Writes the exception that is being handled."""
    traceback.print_exception(*sys.exc_info(), file=stream_err_output)
