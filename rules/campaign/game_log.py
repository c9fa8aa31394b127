"""Every public action of one game, with its number and its dice."""

from pydantic import Field

from rules.core import Draft, Event, Model, Query, Roll, Route, limits, rule
from rules.core.event import EVERYONE, AnyEvent
from rules.core.live import public_rolls
from rules.core.needs import LogEntries

PAGE = 8


class ShowGameLog(Query):
    tag = "game.log"

    game: str
    page: int = Field(default=1, ge=1, le=limits.AMOUNT)


class GameAction(Model):
    number: int | None
    events: list[AnyEvent]
    rolls: list[Roll]


class GameLog(Event):
    tag = "game.log_page"

    game: str
    page: int
    actions: list[GameAction]  # newest first
    more: bool


@rule
def show_game_log(draft: Draft, command: ShowGameLog) -> None:
    skip = (command.page - 1) * PAGE
    entries = draft.fetch(LogEntries(game=command.game, skip=skip, limit=PAGE + 1))
    actions = [
        GameAction(
            number=entry.number,
            events=[
                told.event
                for told in entry.told
                if told.audience == EVERYONE and told.event.route is not Route.LOG
            ],
            rolls=public_rolls(entry),
        )
        for entry in entries[:PAGE]
    ]
    more = len(entries) > PAGE
    draft.tell(GameLog(game=command.game, page=command.page, actions=actions, more=more))
