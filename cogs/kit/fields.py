"""Maps a slash command's options to the fields of a command model, and their values back."""

from collections.abc import Mapping
from enum import EnumType
from functools import partial
from inspect import Parameter
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from discord import Member

from cogs.kit.options import Option
from cogs.kit.whereabouts import user_id
from rules.core import Command


def parameter(name: str, kind: Any, *, required: bool = False) -> Parameter:
    """Return the parameter from which discord.py makes an option. One left out arrives as None."""
    if required:
        return Parameter(name, Parameter.KEYWORD_ONLY, annotation=kind)
    return Parameter(name, Parameter.KEYWORD_ONLY, annotation=kind | None, default=None)


class Fields:
    """A command model, with any fields that a `partial` fixes."""

    def __init__(self, command: type[Command] | partial[Any]) -> None:
        self._make = partial(command)
        model = self._make.func
        assert isinstance(model, type) and issubclass(model, Command)
        self.model = model
        fixed = self._make.keywords
        if unknown := fixed.keys() - model.model_fields.keys():
            raise TypeError(f"{model.__name__} has no field {min(unknown)}")
        self.open = {name: each for name, each in model.model_fields.items() if name not in fixed}

    def parameters(self, options: Mapping[str, Option]) -> list[Parameter]:
        """Derive each option's type, choices and optionality. Raise TypeError on a mismatch."""
        missing = {name for name, field in self.open.items() if field.is_required()}
        parameters = []
        for name, option in options.items():
            field = option.field or name
            if field not in self.open:
                raise TypeError(f"{self.model.__name__} has no field {field} to fill")
            kind = Member if option.person else _option_type(self.open[field].annotation)
            if kind is None:
                raise TypeError(f"No option can hold {self.model.__name__}.{field}")
            if option.suggest and kind is not str:
                raise TypeError(f"{name} is not text, so it cannot have suggestions")
            parameters.append(parameter(name, kind, required=option.required or field in missing))
            missing.discard(field)
        if missing:
            raise TypeError(f"{self.model.__name__} needs an option for {min(missing)}")
        return parameters

    def build(self, options: Mapping[str, Option], values: Mapping[str, Any]) -> Command:
        """Make the command. The model supplies the defaults, and refuses what is out of range."""
        fields: dict[str, Any] = {}
        for name, option in options.items():
            if (value := values[name]) is None:
                continue
            field = option.field or name
            if option.person:
                value = user_id(value)
            if get_origin(self.open[field].annotation) is list:
                value = [*fields.get(field, ()), value]
            fields[field] = value
        return self._make(**fields)


def _option_type(annotation: Any) -> Any:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Annotated, list):
        return _option_type(arguments[0])
    if origin in (Union, UnionType):
        kinds = [_option_type(each) for each in arguments if each is not NoneType]
        return str if str in kinds else kinds[0]  # buttons name a thing by id, people by name
    has_choices = origin is Literal or isinstance(annotation, EnumType)
    return annotation if has_choices or annotation in (str, int, float, bool) else None
