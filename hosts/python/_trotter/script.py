"""The user's file, and the functions that it defines."""

from __future__ import annotations

import builtins
import importlib
import linecache
import os
import sys
from types import ModuleType
from typing import Any, Callable

import pig_util

_DECORATORS = ("outputSchema", "outputSchemaFunction", "schemaFunction")


def prepare_imports(path: str) -> None:
    """Puts the script's folder in the place of ours. A copy of Pig's pig_util there is never read: ours is loaded."""
    ours = os.path.dirname(pig_util.__file__)
    sys.path[:] = [os.path.dirname(path), *(entry for entry in sys.path if entry != ours)]
    sys.argv[:] = [path]
    for name in _DECORATORS:
        setattr(builtins, name, getattr(pig_util, name))


class Script:
    def __init__(self, path: str) -> None:
        # An earlier try may have failed for want of a package that has since been installed.
        importlib.invalidate_caches()
        linecache.clearcache()
        name = os.path.splitext(os.path.basename(path))[0]
        if name in sys.modules or "." in name:
            name = f"_script_{name.replace('.', '_')}"
        self._module = sys.modules[name] = ModuleType(name)
        self._module.__file__ = path
        try:
            with open(path, "rb") as file:
                code = compile(file.read(), path, "exec", dont_inherit=True)
            exec(code, vars(self._module))  # noqa: S102
        except BaseException:
            del sys.modules[name]
            raise

    def names(self, kind: str) -> tuple[str, ...]:
        """As in Pig, streaming_python offers only the functions that declare a schema."""
        return tuple(
            name
            for name, value in list(vars(self._module).items())
            if callable(value)
            and not self._declared(name, "schemaFunction")
            and (
                self._declared(name, "outputSchema")
                or self._declared(name, "outputSchemaFunction")
                or (kind == "python" and not isinstance(value, type) and name not in pig_util.__all__)
            )
        )

    def function(self, name: str) -> Callable[..., Any]:
        function: Callable[..., Any] = getattr(self._module, name)
        return function

    def schema(self, name: str, arguments: object) -> object:
        maker = self._declared(name, "outputSchemaFunction")
        if maker is None:
            return self._declared(name, "outputSchema")
        schema = self.function(maker)(arguments)
        if schema is not arguments and not isinstance(schema, (str, type(None))):
            raise TypeError(f"{maker} must return its argument, or a schema as text")
        return schema

    def _declared(self, name: str, attribute: str) -> str | None:
        # Asking the object itself would wake lazy proxies that the script has imported.
        text = getattr(self.function(name), "__dict__", {}).get(attribute)
        return text if isinstance(text, str) else pig_util.declared.get((self._module.__name__, name, attribute))
