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
    fields = read_object(body, {"text": (str,), **shape})
    if "text" not in fields:
        raise UnshiftError('the field "text" is missing: give the message as a string')
    return fields.pop("text"), fields


def read_object(body: bytes, shape: Shape) -> dict[str, Any]:
    try:
        given = json.loads(body)
    except (ValueError, RecursionError) as error:
        where = f" (line {error.lineno}, column {error.colno})" if isinstance(error, json.JSONDecodeError) else ""
        raise UnshiftError(f'the body is not valid JSON{where}: send an object such as {{"text": "Khoor"}}') from None
    return checked(given, shape, "the body")


def checked(given: object, shape: Shape, what: str) -> dict[str, Any]:
    """The object's fields, without those that are null."""
    if not isinstance(given, dict):
        raise UnshiftError(f"{what} must be a JSON object, with fields from {', '.join(shape)}")
    for name, value in given.items():
        if fault := _fault(name, value, shape[one_of(shape, name, "field")]):
            raise UnshiftError(fault).about(name)
    return {name: value for name, value in given.items() if value is not None}


def _fault(name: str, value: object, types: tuple[type, ...]) -> str | None:
    field = f"the field {quoted(name)}"
    if value is not None and type(value) not in types:
        return f"{field} must be {' or '.join(_TYPE_NAMES[kind] for kind in types)}"
    if name == "text" or str not in types or not isinstance(value, str | dict | list):
        return None
    items = value.values() if isinstance(value, dict) else value
    if not all(isinstance(item, str) for item in items):
        return f"the values in {field} must be strings"
    if max(len(value), sum(map(len, items))) > _LONGEST_OPTION:
        return f"{field} is too long: keep it to {_LONGEST_OPTION} characters"
    return None
