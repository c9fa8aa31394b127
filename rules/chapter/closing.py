"""The close: what the chapter leaves behind, and the next one."""

from rules.chapter.model import Chapter, Phase, phase, require_chapter
from rules.core import Command, Draft, Event, Refusal, Route, rule, waiting


class Close(Command):
    tag = "chapter.close"
    heavy = True

    chapter: int | None = None
    note: str = ""
    force: bool = False


class Chronicle(Event):
    tag = "chapter.chronicle"
    route = Route.POST

    chapter: int


@rule
def close(draft: Draft, command: Close) -> None:
    draft.require_gm("close a chapter")
    require_chapter(draft, command.chapter)
    if phase(draft) is Phase.ORDERS:
        raise Refusal("A chapter is revealed before it closes. Use /chapter reveal.")
    unfinished = [wait.text for wait in waiting(draft) if wait.blocks_close]
    if unfinished and not command.force:
        raise Refusal("\n".join(["Still unfinished:", *unfinished, "force carries them over."]))
    for family in draft.families:
        family.close(draft)
    draft.announce(Chronicle(chapter=draft.campaign.chapter))
    draft.campaign.chapter += 1
    draft.get(Chapter)
    draft.add(Chapter())
