"""Checks the shape of a JSON request. The library checks what the values mean."""

import json
from collections.abc import Mapping
from typing import Any

from unshift.errors import UnshiftError, one_of, quoted

# The JSON types that each field may have.
Shape = Mapping[str, tuple[type, ...]]

_LONGEST_OPTION = 4096
_TYPE_NAMES = {str: "a string", int: "a whole number", dict: "an object", list: "a list"}


def read_fields(body: bytes, shape: Shape) -> tuple[str, dict[str, Any]]:
    """The request's text, and its other fields."""
    try:
        given = json.loads(body)
    except (ValueError, RecursionError) as error:
        where = f" (line {error.lineno}, column {error.colno})" if isinstance(error, json.JSONDecodeError) else ""
        raise UnshiftError(f'the body is not valid JSON{where}: send an object such as {{"text": "Khoor"}}') from None
    fields = checked(given, {"text": (str,), **shape}, "the body")
    if "text" not in fields:
        raise UnshiftError('the field "text" is missing: give the message as a string')
    return fields.pop("text"), fields


def checked(given: object, shape: Shape, what: str) -> dict[str, Any]:
    """The object's fields, without those that are null."""
    if not isinstance(given, dict):
        raise UnshiftError(f"{what} must be a JSON object, with fields from {', '.join(shape)}")
    for name, value in given.items():
        types = shape[one_of(shape, name, "field")]
        if value is not None and type(value) not in types:
            raise UnshiftError(f"the field {quoted(name)} must be {' or '.join(_TYPE_NAMES[kind] for kind in types)}")
        if isinstance(value, dict) and not all(isinstance(item, str) for item in value.values()):
            raise UnshiftError(f"the values in the field {quoted(name)} must be strings")
        if name != "text" and isinstance(value, str | dict) and len(value) > _LONGEST_OPTION:
            raise UnshiftError(f"the field {quoted(name)} is too long: keep it to {_LONGEST_OPTION} characters")
    return {name: value for name, value in given.items() if value is not None}
