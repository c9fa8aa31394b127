"""The cards of the players' stories."""

from collections.abc import Iterator
from dataclasses import replace

from cogs.kit import Attachment, Button, Card, Choice, Form, Menu, Question, Tone, card
from cogs.kit.text import bold, code, emphasised, person, quoted
from rules.story import AskForStory, ReadStory, RemoveStory, Tale, TellStory
from rules.story.model import LONGEST_STORY
from rules.story.reading import (
    StoriesChronicled,
    StoriesListed,
    StoryRemoved,
    StoryShown,
    TaleEvent,
)
from rules.story.telling import StoryTold, StoryWanted


@card
def wanted(event: StoryWanted) -> Form:
    hint = f"Up to {LONGEST_STORY:,} characters. {event.title}"
    return Form(
        f"The story of battle {event.battle}",
        TellStory(battle=event.battle, story=event.story),
        [Question("text", "What happened?", hint, default=event.text, required=True, long=True)],
    )


@card
def told(event: StoryTold) -> Card:
    shown = _story(event)
    if event.changed_by:
        return replace(shown, result=f"{shown.result} Changed by {person(event.changed_by)}.")
    return shown


@card
def story_shown(event: StoryShown) -> Card:
    return _story(event)


def _story(event: TaleEvent) -> Card:
    tale, picture = event.tale, event.picture
    controls = [
        Button("Change" if tale.text else "Add words", AskForStory(story=tale.story)),
        Button("Remove", RemoveStory(story=tale.story)),
    ]
    if picture and tale.text:
        controls.append(Button("Remove picture", RemoveStory(story=tale.story, only_picture=True)))
    return Card(
        tale.title,
        f"Told by {_teller(tale)}.",
        [line for paragraph in tale.text.splitlines() for line in ("", emphasised(paragraph))],
        controls,
        heading=f"Story {tale.story} · battle {tale.battle}",
        tone=Tone.GAME,
        attachments=[Attachment("story.webp", lambda: picture.webp)] if picture else [],
    )


def _teller(tale: Tale) -> str:
    return person(tale.written_by) + (f" of {tale.side}" if tale.side else "")


@card
def removed(event: StoryRemoved) -> Card:
    return Card(
        f"Story {event.story} is removed", f"By {person(event.by)}. It told of {event.title}."
    )


@card
def listed(event: StoriesListed) -> Card:
    if not event.tales:
        return Card(event.title, f"Tell one with {code('/battle story')}.")
    choices = [
        Choice(f"{tale.story}: {tale.side or 'A GM'}", tale.story, tale.title)
        for tale in event.tales
    ]
    return Card(
        event.title,
        lines=[line for tale in event.tales for line in _opening(tale)],
        controls=[Menu("Read one in full", ReadStory(story=0), "story", choices)],
        tone=Tone.GAME,
        is_long=True,
    )


@card
def chronicled(event: StoriesChronicled) -> Card:
    return listed(event)


def _opening(tale: Tale) -> Iterator[str]:
    yield f"{bold(tale.title)} · {_teller(tale)}{' · with a picture' * bool(tale.picture)}"
    yield from (quoted(emphasised(paragraph)) for paragraph in tale.text.splitlines())
    yield ""
