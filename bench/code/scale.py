# Runs on Python 3 and on Jython, so it has no annotations.
# ruff: noqa: ANN001, ANN201
# mypy: ignore-errors
try:
    from pig_util import outputSchema
except ImportError:
    pass


@outputSchema("scaled:double")
def scale(price, quantity):
    return price * quantity + 1
