"""Checking parsed JSON against a Python type, so that the type is the only statement of a shape."""

from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from cdtutor.errors import InputError, listed, shown

_PLAIN = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    bytes: "a file's content",
    NoneType: "null",
    list: "a list",
    tuple: "a list of fixed length",
    dict: "an object",
}

hints_of = cache(get_type_hints)


def alternatives(shape: Any) -> tuple[Any, ...]:
    """The members of a union, or the one shape."""
    return get_args(shape) if get_origin(shape) in (Union, UnionType) else (shape,)


def conformed(value: Any, shape: Any, place: str) -> Any:
    """The value as that shape, or an InputError that says which part of `place` is wrong."""
    if shape is Any:
        return value
    for option in alternatives(shape):
        if _is_of_kind(value, option):
            return _with_parts_conformed(value, option, place)
    wanted = listed(map(_in_words, alternatives(shape)), last="or")
    raise InputError(f"{place} must be {wanted}, not {shown(value)}.")


def _kind(shape: Any) -> Any:
    return dict if is_dataclass(shape) or is_typeddict(shape) else get_origin(shape) or shape


def _is_of_kind(value: Any, shape: Any) -> bool:
    if get_origin(shape) is Literal:
        return value in get_args(shape)
    if get_origin(shape) is tuple:
        return type(value) in (list, tuple) and len(value) == len(get_args(shape))
    return type(value) is _kind(shape) or (shape is float and type(value) is int)


def _in_words(shape: Any) -> str:
    if get_origin(shape) is Literal:
        return listed(map(shown, get_args(shape)), last="or")
    return _PLAIN[_kind(shape)]


def _with_parts_conformed(value: Any, shape: Any, place: str) -> Any:
    if shape is str:
        return value.encode(errors="replace").decode()  # Half an emoji could not be sent back.
    if get_origin(shape) is list:
        return [
            conformed(item, get_args(shape)[0], f"{place}[{i}]") for i, item in enumerate(value)
        ]
    if get_origin(shape) is tuple:
        return tuple(
            conformed(v, part, place) for v, part in zip(value, get_args(shape), strict=True)
        )
    if get_origin(shape) is dict:
        return {key: conformed(v, get_args(shape)[1], f"{place}.{key}") for key, v in value.items()}
    if _kind(shape) is not dict:
        return value
    hints = hints_of(shape)
    for name in value.keys() - hints.keys():
        raise InputError(f"{place} has no part named {shown(name)}.")
    for name in sorted(required_parts(shape) - value.keys()):
        raise InputError(f"{place} lacks {shown(name)}.")
    return shape(
        **{name: conformed(v, hints[name], f"{place}.{name}") for name, v in value.items()}
    )


def required_parts(shape: Any) -> set[str]:
    """Of a dataclass or a TypedDict."""
    if is_dataclass(shape):
        return {part.name for part in fields(shape) if part.default is MISSING}
    return set(shape.__required_keys__)
