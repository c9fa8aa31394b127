"""The pydantic bases of everything that is stored."""

from typing import Any, ClassVar, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, PlainSerializer


class Model(BaseModel):
    """Stored data. Old files must keep opening, so a new field needs a default."""

    # Of some 700 models a run uses few, so each builds its schema on first use.
    model_config = ConfigDict(extra="forbid", defer_build=True)


class Tagged(Model):
    """A model that is stored, or written on a button, under a name that never changes."""

    tag: ClassVar[str]
    registry: ClassVar[dict[str, Any]]

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if "tag" in vars(cls) and cls.registry.setdefault(cls.tag, cls) is not cls:
            raise TypeError(f"{cls.__name__} reuses the tag {cls.tag!r}")
        super().__pydantic_init_subclass__(**kwargs)

    @classmethod
    def tagged(cls, tag: str) -> type[Self]:
        if tag not in cls.registry:
            raise ValueError(f"unknown kind of {cls.__name__.lower()}: {tag!r}")
        found: type[Self] = cls.registry[tag]
        return found


def revived_as(base: type[Tagged]) -> BeforeValidator:
    """Parse a field as the subclass of `base` that its tag names. `WITH_TAG` writes the tag."""

    def revive(value: Any) -> Any:
        if isinstance(value, dict):
            return base.tagged(str(value.get("tag"))).model_validate(value.get("data"))
        return value

    return BeforeValidator(revive)


WITH_TAG = PlainSerializer(lambda model: {"tag": model.tag, "data": model}, return_type=Any)
