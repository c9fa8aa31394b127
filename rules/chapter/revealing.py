"""The reveal: every sealed order takes effect at once."""

from rules.chapter.model import Chapter, Phase, require_chapter
from rules.core import Command, Draft, Event, Refusal, Route, rule


class Reveal(Command):
    tag = "chapter.reveal"
    heavy = True

    chapter: int | None = None


class Revealed(Event):
    tag = "chapter.revealed"
    route = Route.POST

    chapter: int


@rule
def reveal(draft: Draft, command: Reveal) -> None:
    draft.require_gm("reveal the orders")
    require_chapter(draft, command.chapter)
    chapter = draft.get(Chapter)
    if chapter.phase is Phase.BATTLES:
        raise Refusal("This chapter has been revealed already. /chapter close ends it.")
    chapter.phase = Phase.BATTLES
    draft.announce(Revealed(chapter=draft.campaign.chapter))
    for family in draft.families:
        family.reveal(draft)
