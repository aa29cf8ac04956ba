# mypy: ignore-errors
# ruff: noqa: UP004, UP031
"""What Jython scripts are given. It is Python 2, and imports little, to start soon."""

import sys

FUNCTION = type(lambda: None)
TAKES_VARARGS = 4
LIBRARIES = len(sys.path)


def marker(attribute):
    def with_value(value):
        def decorate(function):
            setattr(function, attribute, value)
            return function

        return decorate

    return with_value


DECORATORS = {
    name: marker(name)
    for name in ("outputSchema", "outputSchemaFunction", "schemaFunction")
}


def add_pig_util():
    """Scripts that also run under streaming_python import their decorator. One of the user's own comes first."""
    module = type(sys.modules["__builtin__"])("pig_util")
    module.__dict__.update(DECORATORS)

    class Finder(object):
        def __init__(self, entry):
            if entry != "<support>":
                raise ImportError(entry)

        def find_module(self, name, path=None):
            return self if name == "pig_util" else None

        def load_module(self, name):
            return sys.modules.setdefault(name, module)

    sys.path_hooks.append(Finder)
    sys.path.append("<support>")


def schema_of(function, names):
    """Gives the result's schema as text, or else a function from the arguments' schema to it."""
    if not hasattr(function, "outputSchemaFunction"):
        return getattr(function, "outputSchema", None)
    wanted = function.outputSchemaFunction
    if hasattr(function, "outputSchema"):
        raise TypeError(
            "%s has both @outputSchema and @outputSchemaFunction" % function.__name__
        )

    def compute(arguments):
        if not hasattr(names.get(wanted), "schemaFunction"):
            raise NameError("no function named '%s' has @schemaFunction" % wanted)
        return names[wanted](arguments)

    return compute


def takes_nothing(function):
    """Pig calls such a function with no arguments, whatever the script passes."""
    return (
        function.func_code.co_argcount == 0
        and not function.func_code.co_flags & TAKES_VARARGS
    )


def load(code, path, folder, classes):
    sys.setClassLoader(classes)
    # With no check for repeats: to compare str with unicode loads the codecs, which is slow.
    sys.path[LIBRARIES:LIBRARIES] = [folder, sys.getCurrentWorkingDir()]
    names = dict(DECORATORS, __name__="__lib__", __file__=path)
    try:
        eval(code, names)
    except SystemExit as stop:
        if stop.code:
            raise
    return {
        name: (value, takes_nothing(value), schema_of(value, names))
        for name, value in names.items()
        if isinstance(value, FUNCTION)
        and not (
            name.startswith("__")
            or name in DECORATORS
            or hasattr(value, "schemaFunction")
        )
    }


class LargeBag(object):
    """Stands for a list. It is read again for each iteration, and is held only once it is used in another way."""

    __class__ = list
    __hash__ = None

    def __init__(self, bag):
        self._bag = bag
        self._rows = None

    def __len__(self):
        return int(self._bag.size()) if self._rows is None else len(self._rows)

    def __iter__(self):
        if self._rows is not None:
            return iter(self._rows)
        from org.apache.pig.scripting.jython import JythonUtils

        convert = JythonUtils.pigTupleToPyTuple
        return (convert(row) for row in self._bag.iterator())

    def __getitem__(self, index):
        # The first row is often read for the group's key.
        return (
            next(iter(self))
            if self._rows is None and index == 0
            else self._held()[index]
        )

    def __getattr__(self, name):
        return getattr(self._held(), name)

    def __radd__(self, other):
        return other + self._held()

    def __tojava__(self, kind):
        return self._bag if self._rows is None else self._rows

    def _held(self):
        if self._rows is None:
            self._rows = list(iter(self))
        return self._rows


def lazy(bag):
    return (LargeBag(bag),)


def delegate(name):
    setattr(
        LargeBag, name, lambda self, *arguments: getattr(self._held(), name)(*arguments)
    )


def text(value):
    try:
        return unicode(value)  # noqa: F821
    except UnicodeError:
        return str(value).decode("utf-8", "replace")


def explain(kind, error, trace):
    frames = []
    while trace:
        code = trace.tb_frame.f_code
        if (
            code.co_filename != "<support>"
            and ".jar/Lib/" not in code.co_filename.replace("\\", "/")
        ):
            frames.insert(
                0, "at %s:%d, in %s" % (code.co_filename, trace.tb_lineno, code.co_name)
            )
        trace = trace.tb_next
    if isinstance(error, SyntaxError):
        place = (
            error.filename
            if error.lineno is None
            else "%s:%d" % (error.filename, error.lineno)
        )
        return ["%s: %s" % (kind.__name__, text(error.msg)), "at %s" % place] + frames
    message = error.getMessage() if hasattr(error, "getStackTrace") else error
    return ["%s: %s" % (kind.__name__, text(message))] + frames


for operator in [
    "setitem",
    "delitem",
    "add",
    "iadd",
    "mul",
    "rmul",
    "eq",
    "ne",
    "lt",
    "le",
    "gt",
    "ge",
    "repr",
]:
    delegate("__%s__" % operator)
add_pig_util()
