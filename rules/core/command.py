"""Commands, and the refusal of one, which can offer other commands."""

from typing import Annotated, Any, ClassVar, Self

from pydantic import ConfigDict, ModelWrapValidatorHandler, ValidationError, model_validator

from rules.core import limits
from rules.core.model import WITH_TAG, Model, Tagged, revived_as


class Command(Tagged):
    """A request to the bot. Buttons carry its tag and field names, so those never change."""

    model_config = ConfigDict(frozen=True)
    registry: ClassVar[dict[str, Any]] = {}
    heavy: ClassVar[bool] = False  # run in a thread, so that other campaigns need not wait
    queued: ClassVar[bool] = False  # it holds a whole campaign in memory, so waits its turn
    after_end: ClassVar[bool] = False  # allowed in a campaign that has ended
    only_reminds: ClassVar[bool] = False  # so its alarm is no deadline, and may pass unrung

    @model_validator(mode="wrap")
    @classmethod
    def _refuse_bad_input(cls, data: Any, handler: ModelWrapValidatorHandler[Self]) -> Self:
        try:
            return handler(data)
        except ValidationError as error:
            if error.error_count() > limits.FAULTS:
                raise Refusal(f"That will not do: it has {error.error_count():,} faults.") from None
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


class Refusal(Exception):
    """Turns a command down: what stands in the way and what to do. Only the sender reads it."""

    def __init__(self, message: str, *offers: Offer) -> None:
        super().__init__(message)
        self.message = message
        self.offers = offers


_WHOLE, _NUMBER = "It takes a whole number, in digits", "It takes a number, such as 5 or 5.5"
_CAUSES = {
    "bool_parsing": "It takes yes or no",
    "int_parsing": _WHOLE,
    "int_from_float": _WHOLE,
    "float_parsing": _NUMBER,
    "finite_number": _NUMBER,
    "greater_than_equal": "The least is {ge:,.0f}",
    "less_than_equal": "The most is {le:,.0f}",
}


def cause_of(error: ValidationError) -> str:
    """Say why a typed value was turned down, in a player's words rather than a programmer's."""
    problem = error.errors()[0]
    cause = _CAUSES.get(problem["type"])
    return cause.format(**problem.get("ctx", {})) if cause else problem["msg"]
