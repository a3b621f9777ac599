"""A handler's parameters as slash options.

A parameter whose type is a dataclass stands for that class's fields. Bounds are written as
`Annotated[int, Field(ge=1, le=10)]`, so that the rules can declare them without discord.py.
"""

from collections.abc import Callable, Sequence
from dataclasses import is_dataclass
from inspect import Parameter, signature
from types import UnionType
from typing import Annotated, Any, Literal, NewType, Union, get_args, get_origin

import discord
from discord import app_commands
from pydantic import Field, TypeAdapter

from cogs.common.framework.interactions.uploads import Upload
from cogs.common.framework.registry import GAMES

_TEXT_LENGTH = 100

SystemName = NewType("SystemName", str)
"""An option whose choices are the registered games."""
LongText = Annotated[str, Field(max_length=1000)]


class Options:
    """`order` lists the options to offer, if not all as they are declared. The rest keep their defaults."""

    def __init__(self, handler: Callable[..., Any], order: Sequence[str]) -> None:
        declared: dict[str, Parameter] = {}
        self._bundles: dict[str, tuple[type, list[str]]] = {}
        for parameter in list(signature(handler).parameters.values())[1:]:
            kind = parameter.annotation
            if isinstance(kind, type) and is_dataclass(kind) and kind is not Upload:
                fields = signature(kind).parameters
                self._bundles[parameter.name] = kind, list(fields)
                declared |= fields
            else:
                declared[parameter.name] = parameter
        chosen = (declared[name] for name in order or declared)
        self.offered = [option(each.name, each.annotation, each.default) for each in chosen]

    def arguments(self, given: dict[str, Any]) -> dict[str, Any]:
        """The handler's arguments, from the options' values."""
        arguments = dict(given)
        for name, (kind, fields) in self._bundles.items():
            arguments[name] = kind(**{field: arguments.pop(field) for field in fields if field in given})
        return arguments


def option(name: str, annotation: Any, default: Any = None) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=_for_discord(annotation))


def _for_discord(annotation: Any) -> Any:
    if annotation is Upload:
        return discord.Attachment
    if annotation is SystemName:
        return Literal[tuple(GAMES)]
    if get_origin(annotation) in (Union, UnionType):
        return Union[tuple(map(_for_discord, get_args(annotation)))]  # noqa: UP007
    if annotation is str or get_origin(annotation) is Annotated:
        schema = TypeAdapter(annotation).json_schema()
        if schema["type"] == "string":
            return app_commands.Range[str, 1, schema.get("maxLength", _TEXT_LENGTH)]
        return app_commands.Range[int, schema["minimum"], schema["maximum"]]
    return annotation
