"""Telling a story, changing it and removing it."""

from pydantic import Field

from rules.battle import Battle
from rules.battle.lookup import Reference, own_side, side_of_player
from rules.core import Command, Costly, Draft, Event, Query, Refusal, ask_first, limits, rule
from rules.core.names import is_blank, tidy
from rules.story.lookup import battle_meant
from rules.story.model import (
    LONGEST_STORY,
    STORIES_OF_A_BATTLE,
    Part,
    Picture,
    Scrapbook,
    Story,
    Words,
    battle_label,
)
from rules.story.reading import StoryRemoved, Tale, TaleEvent, picture_of, story_numbered, tale_of


class TellStory(Command):
    tag = "story.tell"
    after_end = True

    battle: Reference = None
    story: int | None = Field(default=None, ge=1, le=limits.AMOUNT)  # to change that one instead
    text: str = ""
    picture: str = ""  # from `small_copy`


class AskForStory(Query):
    tag = "story.ask"

    battle: Reference = None
    story: int | None = Field(default=None, ge=1, le=limits.AMOUNT)


class RemoveStory(Costly):
    tag = "story.remove"
    after_end = True

    story: int
    only_picture: bool = False


class StoryWanted(Event):
    tag = "story.wanted"

    battle: int
    title: str
    story: int | None = None
    text: str = ""


class StoryTold(TaleEvent):
    tag = "story.told"

    changed_by: int | None = None


@rule
def ask_for_story(draft: Draft, command: AskForStory) -> None:
    if command.story:
        story, tale = _own_story(draft, command.story)
        draft.tell(
            StoryWanted(battle=tale.battle, title=tale.title, story=story.id, text=tale.text)
        )
        return
    battle = battle_meant(draft, command.battle)
    _side(draft, battle)
    draft.tell(StoryWanted(battle=battle.id, title=f"{battle.title}, {battle.versus}"))


@rule
def tell_story(draft: Draft, command: TellStory) -> None:
    text = _checked(command.text)
    if not (text or command.picture):
        raise Refusal("That story is empty. Write a few words, or attach a picture.")
    if command.story:
        _change(draft, _own_story(draft, command.story)[0], text, command.picture)
        return
    battle = battle_meant(draft, command.battle)
    side = _side(draft, battle)
    author = draft.sender if draft.actor.for_user is None else draft.player
    told = [each for each in draft.history(Story, battle_label(battle.id)) if each.author == author]
    if told and not text and not told[-1].picture:
        _change(draft, told[-1], text, command.picture)  # a form takes no picture, so it follows
        return
    if len(told) >= STORIES_OF_A_BATTLE:
        raise Refusal(
            f"The limit is {STORIES_OF_A_BATTLE} stories of one battle by one player. "
            "Change or remove one: /battle stories."
        )
    story = Story(
        id=draft.next_id(Story),
        battle=battle.id,
        author=author,
        warband=side,
        told_in=draft.charter.chapter,
    )
    _write(draft, story, text, command.picture)
    _announce(draft, draft.add(story))


@rule
def remove_story(draft: Draft, command: RemoveStory) -> None:
    story, tale = _own_story(draft, command.story)
    if command.only_picture and not story.picture:
        raise Refusal("That story has no picture.")
    what = "Its picture" if command.only_picture else f"Story {story.id}"
    ask_first(draft, command, f"{what} leaves the chronicle. A GM can undo that.", "Remove it")
    if command.only_picture and tale.text:
        story.picture = None
        _announce(draft, story, changed_by=draft.sender)
    else:
        draft.remove(story)
        draft.announce(StoryRemoved(story=story.id, title=tale.title, by=draft.sender))


def _checked(typed: str) -> str:
    text = "\n".join(tidy(line) for line in typed.splitlines() if not is_blank(line))
    if len(text) > LONGEST_STORY:
        raise Refusal(
            f"That story has {len(text):,} characters; the limit is {LONGEST_STORY:,}. "
            "Tell it in two parts."
        )
    return text


def _side(draft: Draft, battle: Battle) -> int | None:
    """Return the teller's warband. A GM may tell of a battle that he only watched."""
    side = side_of_player(draft, battle) if draft.is_gm else own_side(draft, battle)
    return side.warband if side else None


def _own_story(draft: Draft, number: int) -> tuple[Story, Tale]:
    story, tale = story_numbered(draft, number)
    if story.author != draft.sender and not draft.is_gm:
        raise Refusal("Only its author or a GM can change or remove a story.")
    return story, tale


def _change(draft: Draft, story: Story, text: str, picture: str) -> None:
    _write(draft, story, text, picture)
    _announce(draft, story, changed_by=draft.sender)


def _write(draft: Draft, story: Story, text: str, picture: str) -> None:
    """Replace what is given. The story lets go of the old part first, which frees its room."""
    filed = story.model_dump(include={"battle", "author", "told_in"})
    if text or not story.words:
        story.words = 0
        story.words = _keep(draft, Words(**filed, text=text))
    if picture:
        story.picture = None
        story.picture = _keep(draft, Picture(**filed, base64=picture))


def _announce(draft: Draft, story: Story, changed_by: int | None = None) -> None:
    tale = tale_of(draft, story)
    assert tale is not None
    draft.announce(StoryTold(tale=tale, picture=picture_of(draft, story), changed_by=changed_by))


def _keep(draft: Draft, part: Part) -> int:
    """Store a part. Those that no story shows are kept for undo, until their room is needed."""
    kind = type(part)
    kept = draft.ensure(Scrapbook).kept.setdefault(kind.tag, [])
    if len(kept) >= kind.most:
        kept[:] = [each.id for each in draft.history(kind)]  # an erasure may have deleted some
    if len(kept) >= kind.most:
        shown = {each.words if kind is Words else each.picture for each in draft.history(Story)}
        if (spare := next((id for id in kept if id not in shown), None)) is None:
            raise Refusal(
                f"The limit is {kind.most} {kind.plural} in a campaign. "
                "To make room, remove one: /battle stories."
            )
        kept.remove(spare)
        draft.remove(draft.get(kind, spare))
    part.id = draft.next_id(kind)
    kept.append(draft.add(part).id)
    return part.id
