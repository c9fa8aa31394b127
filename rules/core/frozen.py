"""Models that cannot be changed at any depth, so that every draft can share one copy."""

from collections.abc import Mapping
from datetime import date
from enum import Enum
from types import MappingProxyType, NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from pydantic import AfterValidator, ConfigDict, WrapSerializer

from rules.core.model import Model

K = TypeVar("K")
V = TypeVar("V")

_SCALARS = (str, int, float, NoneType, date, Enum)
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


def _is_immutable(annotation: Any, within: tuple[Any, ...] = ()) -> bool:
    """Whether no value of a type can change. `within` ends the walk of one that holds itself."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Literal or annotation in (..., *within):
        return True
    if origin is Annotated:
        parts = get_args(parts[0]) if _READ_ONLY in parts else parts[:1]
    elif _is_frozen_record(annotation):
        parts = tuple(get_type_hints(annotation).values())
    elif origin not in (tuple, Union, UnionType):
        return isinstance(annotation, type) and issubclass(annotation, (*_SCALARS, Frozen))
    return all(_is_immutable(part, (*within, annotation)) for part in parts)


def _is_frozen_record(annotation: Any) -> bool:
    """Whether it is a named tuple or a frozen dataclass."""
    options = getattr(annotation, "__dataclass_params__", None)
    return bool(options.frozen) if options else hasattr(annotation, "_fields")
