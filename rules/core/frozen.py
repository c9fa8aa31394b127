"""Models that cannot be changed at any depth, so that every draft can share one copy."""

from collections.abc import Mapping
from datetime import date
from enum import Enum
from types import MappingProxyType, NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from pydantic import AfterValidator, ConfigDict, WrapSerializer

from rules.core.model import Model

K = TypeVar("K")
V = TypeVar("V")

_READ_ONLY = AfterValidator(MappingProxyType)
FrozenMap = Annotated[
    Mapping[K, V], WrapSerializer(lambda mapping, dump: dump(dict(mapping))), _READ_ONLY
]
"""A read-only dict, for a field of a `Frozen` model."""


class Frozen(Model):
    """An immutable model. Declaring one with a field that could be changed raises TypeError."""

    model_config = ConfigDict(frozen=True, validate_default=True)

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        for name, field in cls.model_fields.items():
            if not _is_immutable(field.rebuild_annotation()):
                raise TypeError(
                    f"{cls.__name__}.{name} could be changed in place. "
                    "Use tuple, FrozenMap or a Frozen model."
                )
        super().__pydantic_init_subclass__(**kwargs)


def _is_immutable(annotation: Any) -> bool:
    origin, args = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return all(map(_is_immutable, get_args(args[0]) if _READ_ONLY in args else args[:1]))
    if origin in (tuple, Union, UnionType):
        return all(_is_immutable(each) for each in args if each is not ...)
    plain = (str, int, float, NoneType, date, Enum, Frozen)
    return origin is Literal or (isinstance(annotation, type) and issubclass(annotation, plain))
