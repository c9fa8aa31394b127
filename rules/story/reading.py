"""Stories as they are shown: on cards, in the chronicle and in a download."""

from rules.battle import Battle
from rules.core import Draft, Event, Model, Query, Refusal, Route, chapter_label, rule
from rules.story.lookup import battle_meant
from rules.story.model import Picture, Story, Words, battle_label
from rules.warband import banner_of

OPENING = 300  # characters of a story that a list shows


class Tale(Model):
    """A story with all that shows it, but its picture."""

    story: int
    written_by: int  # a player
    battle: int
    chapter: int  # in which the battle ended, or else began
    title: str  # the battle's, with its sides
    side: str  # the author's warband; empty for a GM who had none
    text: str  # paragraphs on lines of their own; empty if it is only a picture
    picture: int | None

    def without_words(self) -> "Tale":
        return self.model_copy(update={"text": ""})

    def opening(self) -> "Tale":
        if len(self.text) <= OPENING:
            return self
        return self.model_copy(update={"text": self.text[: OPENING - 1].rstrip() + "…"})


def tale_of(draft: Draft, story: Story) -> Tale | None:
    """Return a story as it stands, or None if its author has been erased."""
    if (words := draft.find(Words, story.words)) is None:
        return None
    battle = draft.get(Battle, story.battle)
    return Tale(
        story=story.id,
        written_by=story.author,
        battle=battle.id,
        chapter=battle.ended_in or battle.chapter,
        title=f"{battle.title}, {battle.versus}",
        side=banner_of(draft, story.warband).name if story.warband else "",
        text=words.text,
        picture=story.picture,
    )


def tales(draft: Draft, label: str | None = None) -> list[Tale]:
    """Return all the stories, or those of a battle, an author or a chapter, oldest first."""
    if not (stories := draft.history(Story, label)):
        return []
    # Two reads, where one for each story would run the rule again each time.
    kept = {words.id for words in draft.history(Words, label)}
    draft.history(Battle, label)
    return [tale for each in stories if each.words in kept and (tale := tale_of(draft, each))]


def pictures(draft: Draft) -> dict[int, Picture]:
    """Return every picture by `Tale.picture`, which may name one that is gone. For a download."""
    return {picture.id: picture for picture in draft.history(Picture)}


def story_numbered(draft: Draft, number: int) -> tuple[Story, Tale]:
    story = draft.find(Story, number)
    if story is None or (tale := tale_of(draft, story)) is None:
        raise Refusal(f"There is no story {number}. /battle stories lists those that there are.")
    return story, tale


class StoryRemoved(Event):
    tag = "story.removed"

    story: int
    title: str
    by: int


class TaleEvent(Event):
    tale: Tale
    picture: Picture | None = None

    def for_the_log(self) -> "TaleEvent":
        return self.model_copy(update={"tale": self.tale.without_words(), "picture": None})

    def without_words_of(self, player: int) -> Event:
        if self.tale.written_by != player:
            return self
        return StoryRemoved(story=self.tale.story, title=self.tale.title, by=player)


class ReadStory(Query):
    tag = "story.read"

    story: int


class StoryShown(TaleEvent):
    tag = "story.shown"


@rule
def read_story(draft: Draft, command: ReadStory) -> None:
    story, tale = story_numbered(draft, command.story)
    draft.tell(StoryShown(tale=tale, picture=picture_of(draft, story)))


def picture_of(draft: Draft, story: Story) -> Picture | None:
    return draft.find(Picture, story.picture) if story.picture else None


class ListStories(Query):
    tag = "story.list"

    battle: int | str | None = None


class StoriesListed(Event):
    tag = "story.listed"

    title: str = "In the players' own words"
    tales: list[Tale]

    def for_the_log(self) -> "StoriesListed":
        return self.model_copy(update={"tales": [each.without_words() for each in self.tales]})

    def without_words_of(self, player: int) -> Event:
        return self.model_copy(update={"tales": [t for t in self.tales if t.written_by != player]})


class StoriesChronicled(StoriesListed):
    tag = "story.chronicled"
    route = Route.POST


@rule
def list_stories(draft: Draft, command: ListStories) -> None:
    if command.battle is None:
        chapter = draft.charter.chapter
        label, title = chapter_label(chapter), f"Stories told in chapter {chapter}"
    else:
        battle = battle_meant(draft, command.battle)
        label, title = battle_label(battle.id), f"Stories of battle {battle.id}"
    draft.tell(StoriesListed(title=title, tales=[each.opening() for each in tales(draft, label)]))


def chapter_stories(draft: Draft) -> list[Tale]:
    """Return the openings of the stories that were told in this chapter, for its chronicle."""
    return [each.opening() for each in tales(draft, chapter_label(draft.charter.chapter))]
