"""Commands, and the plain functions that carry them out."""

from collections.abc import Callable
from inspect import signature
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self, TypeVar

from pydantic import ConfigDict, ModelWrapValidatorHandler, ValidationError, model_validator

from rules.core.model import WITH_TAG, Model, Tagged, revived_as
from rules.core.refusal import Refusal, cause_of

if TYPE_CHECKING:
    from rules.core.draft import Draft


class Command(Tagged):
    """What somebody asks for. Buttons carry its tag and field names, so those never change."""

    model_config = ConfigDict(frozen=True)
    registry: ClassVar[dict[str, Any]] = {}
    heavy: ClassVar[bool] = False  # run in a thread, so that other campaigns need not wait
    after_end: ClassVar[bool] = False  # allowed in a campaign that has ended

    @model_validator(mode="wrap")
    @classmethod
    def _refuse_bad_input(cls, data: Any, handler: ModelWrapValidatorHandler[Self]) -> Self:
        try:
            return handler(data)
        except ValidationError as error:
            where = error.errors()[0]["loc"]
            option = str(where[0]).replace("_", " ") if where else "this"
            raise Refusal(f"That will not do for {option}. {cause_of(error)}.") from error


class Query(Command):
    """A command that only looks. It is not logged and has no number."""

    after_end = True


class Rolling(Command):
    """A command that rolls, and so takes real dice."""

    dice: str | None = None


AnyCommand = Annotated[Command, revived_as(Command), WITH_TAG]


class Offer(Model):
    """Something that can be done next; it is shown as a button."""

    label: str
    command: AnyCommand


C = TypeVar("C", bound=Command)
Rule = Callable[["Draft", C], None]
_RULES: dict[type[Command], Rule[Any]] = {}


def rule(function: Rule[C]) -> Rule[C]:
    """Make `function(draft, command)` the rule for the command type that it is annotated with."""
    _, command = signature(function, eval_str=True).parameters.values()
    if _RULES.setdefault(command.annotation, function) is not function:
        raise TypeError(f"{command.annotation.__name__} already has a rule")
    return function


def perform(draft: "Draft", command: Command) -> None:
    _RULES[type(command)](draft, command)
