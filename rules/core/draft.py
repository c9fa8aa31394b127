"""The draft: one action's private copy of a campaign, and all that a rule can reach."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from operator import attrgetter
from typing import Any, TypeVar, cast

from pydantic import BaseModel

from rules.core.actor import Actor
from rules.core.campaign import Campaign, Charter, DiceSecret
from rules.core.command import Refusal
from rules.core.dice import Dice, Fate
from rules.core.document import Counters, Document, Glance, Key, Loaded, Stored
from rules.core.event import EVERYONE, Event, Told, player_label, warband_label
from rules.core.frozen import Frozen
from rules.core.house_rules import HouseRules, RuleGroup
from rules.core.log import Past
from rules.core.needs import Archived, Need, Unloaded
from rules.core.seats import Seated, warband_at
from rules.core.shelf import Shelf

D = TypeVar("D", bound=Document)
G = TypeVar("G", bound=Glance)
R = TypeVar("R", bound=Document | Glance)
P = TypeVar("P", bound=BaseModel)
H = TypeVar("H", bound=RuleGroup)
T = TypeVar("T")

_CAMPAIGN = Key(Campaign.tag, 0)


@dataclass(frozen=True, slots=True)
class Occasion:
    """The inputs of one action, which stay the same however often its rule is run."""

    shelf: Shelf
    actor: Actor
    action: str
    now: datetime
    fate: Fate
    families: Sequence[object]  # a Family takes drafts, so `families_of` gives them their type
    fetched: dict[Need[Any], Any] = field(default_factory=dict)

    def draw(self, n: int, sides: int) -> int:
        """Roll public die `n` from the stored secret, which a close replaces only afterwards."""
        stored = self.shelf.glance(DiceSecret.tag, 0, DiceSecret)
        assert stored is not None
        return self.fate.public(stored.secret, self.action, n, sides)


class Draft:
    """One action's view of a campaign: its documents, people, dice and events.

    A document is the draft's own copy: change it in place, and the engine stores it. Only what is
    `Frozen` is shared with other drafts.
    """

    def __init__(self, occasion: Occasion, typed: Sequence[int] = ()) -> None:
        self.occasion = occasion
        self.actor = occasion.actor
        self.now = occasion.now
        self.families = occasion.families
        self.number = occasion.shelf.last_number + 1  # this action's, if it turns out public
        self.dice = Dice(occasion.draw, occasion.fate.private, typed)
        self.told: list[Told] = []
        self.peeks: set[int] = set()  # warbands whose secrets a GM has looked at
        self.approved: int | None = None  # the player whose own request a GM is letting through
        self.newcomers: dict[int, int | None] = {}
        self.handouts: list[Event] = []  # for the answer alone and never stored, such as files
        self.restored: list[Event] = []  # by an undo: what its game's live card shows again
        self.past: Past | None = None  # set by an import
        self.deletes_campaign = False
        self.consulted: set[type[Document]] = set()  # kinds looked for, found or not
        self._open: dict[tuple[str, int], Document | None] = {}
        self._before: dict[tuple[str, int], Stored] = {}
        self._frozen: dict[tuple[str, int], Document] = {}  # as they were read
        self._charter = occasion.shelf.glance(Campaign.tag, 0, Charter)
        user, for_user = self.actor.user, self.actor.for_user
        self.sender = 0 if user is None else self.player_of(user)
        self.player = self._seat() if for_user is None else self.player_of(for_user)

    # Documents

    def find(self, kind: type[D], id: int = 0) -> D | None:
        self.consulted.add(kind)
        if (kind.tag, id) in self._open:
            document = self._open[kind.tag, id]
            return document if isinstance(document, kind) else None
        stored = self.occasion.shelf.documents[kind.tag].get(id)
        if stored is None and kind.archives:
            stored = self.fetch(Archived(kind.tag, id=id)).get(id)
        return None if stored is None else self._copy(kind, id, stored)

    def get(self, kind: type[R], id: int = 0) -> R:
        """Return a document, or a glance at one. Refuse the command if there is none."""
        if issubclass(kind, Glance):
            return self._glance(kind, id)
        if (document := self.find(kind, id)) is None:
            raise Refusal(f"That {kind.tag.replace('_', ' ')} no longer exists.")
        return document

    def has(self, kind: type[Document], id: int = 0) -> bool:
        """Whether there is such a document in the cache, without parsing it."""
        self.consulted.add(kind)
        if (kind.tag, id) in self._open:
            return isinstance(self._open[kind.tag, id], kind)
        return id in self.occasion.shelf.documents[kind.tag]

    def ensure(self, kind: type[D], id: int = 0) -> D:
        """The document, made from its defaults if there is none yet."""
        return self.find(kind, id) or self.add(kind(id=id))

    def all(self, kind: type[D], label: str | None = None) -> list[D]:
        """The unfinished documents of a kind, oldest first."""
        found = self._among(kind, self.occasion.shelf.documents[kind.tag], label)
        return [document for document in found if not document.is_over()]

    def ids(self, kind: type[Document], label: str) -> list[int]:
        """The ids of the documents that `all` would return, without parsing any."""
        self.consulted.add(kind)
        closed = self._unopened(kind, self.occasion.shelf.documents[kind.tag], label)
        opened = [each.id for each in self._opened(kind, label) if not each.is_over()]
        return sorted(closed + opened)

    def glance(self, kind: type[Document], id: int, part: type[P]) -> P:
        """Return `get(kind, id)` as a `part`."""
        return part.model_validate(self.get(kind, id), from_attributes=True)

    def history(self, kind: type[D], label: str | None = None) -> list[D]:
        """Like `all`, with the finished ones. It reads the store: not for frequent commands."""
        archived = self.fetch(Archived(kind.tag, label=label))
        return self._among(kind, archived | self.occasion.shelf.documents[kind.tag], label)

    def each(self, kind: type[D]) -> Iterator[D]:
        """Yield what `history` returns, only to be read: the draft keeps no finished one parsed."""
        archived = self.fetch(Archived(kind.tag))
        self.all(kind)
        opened = {document.id: document for document in self._opened(kind, None)}
        for id in sorted([*opened, *self._unopened(kind, archived, None)]):
            yield opened.get(id) or kind.model_validate_json(archived[id].body)

    def add(self, document: D) -> D:
        """Add a new document, or replace one that this draft has opened."""
        self.consulted.add(type(document))
        self._open[document.tag, document.id] = document
        return document

    def remove(self, document: Document) -> None:
        self._open[document.tag, document.id] = None

    def next_id(self, kind: type[Document]) -> int:
        last = self.ensure(Counters).last
        last[kind.tag] = last.get(kind.tag, 0) + 1
        return last[kind.tag]

    def coming_id(self, kind: type[Document]) -> int:
        """Return what `next_id` would, without using it up."""
        return (self.find(Counters) or Counters()).last.get(kind.tag, 0) + 1

    def fetch(self, need: Need[T]) -> T:
        """Return the store's answer. The first time, the rule is stopped and run again."""
        if self.past and isinstance(need, Archived):
            return cast(T, need.among(self.past.finished))
        if need not in self.occasion.fetched:
            raise Unloaded(need)  # type: ignore[arg-type]
        answer: T = self.occasion.fetched[need]
        return answer

    def changes(self) -> dict[Key, tuple[Stored | None, Stored | None]]:
        """Return each changed document before and after, both as this release writes them."""
        changes = {}
        for key, document in self._open.items():
            if document and document is self._frozen.get(key):
                continue
            before = self._before.get(key)
            after = document.stored() if document else None
            if isinstance(before, Loaded) and before != after:
                # Fields that its model has gained since it was written are no part of a change.
                before = Document.tagged(key[0]).model_validate_json(before.body).stored()
            if before != after:
                changes[Key(*key)] = (before, after)
        return changes

    def _glance(self, kind: type[G], id: int) -> G:
        self.consulted.add(kind.of)
        tag = kind.of.tag
        shared = None if (tag, id) in self._open else self.occasion.shelf.glance(tag, id, kind)
        return shared or kind.model_validate(self.get(kind.of, id))

    def _copy(self, kind: type[D], id: int, stored: Stored) -> D:
        cached = self.occasion.shelf.glance(kind.tag, id, kind)
        self._before[kind.tag, id] = stored
        self._open[kind.tag, id] = document = cached or kind.model_validate_json(stored.body)
        if isinstance(document, Frozen):
            self._frozen[kind.tag, id] = document
        return document

    def _unopened(
        self, kind: type[Document], stored: Mapping[int, Stored], label: str | None
    ) -> list[int]:
        return [
            id
            for id, each in stored.items()
            if (label is None or label in each.labels) and (kind.tag, id) not in self._open
        ]

    def _among(self, kind: type[D], stored: Mapping[int, Stored], label: str | None) -> list[D]:
        self.consulted.add(kind)
        for id in self._unopened(kind, stored, label):
            self._copy(kind, id, stored[id])
        return sorted(self._opened(kind, label), key=attrgetter("id"))

    def _opened(self, kind: type[D], label: str | None) -> list[D]:
        return [
            document
            for document in self._open.values()
            if isinstance(document, kind) and (label is None or label in document.labels())
        ]

    # The campaign

    @property
    def campaign(self) -> Campaign:
        """The campaign, to change. `charter` is the quicker to read."""
        return self.get(Campaign)

    @property
    def charter(self) -> Campaign:
        """A glance at the whole campaign, or the draft's own copy once it has opened one."""
        return self._charter if self._charter and _CAMPAIGN not in self._open else self.campaign

    @property
    def house_rules(self) -> HouseRules:
        """The house rules, to change."""
        return self.campaign.house_rules

    def rules_of(self, group: type[H]) -> H:
        """Return this campaign's values of a group of house rules."""
        return self.charter.house_rules.of(group)

    def money(self, amount: int) -> str:
        return f"{amount} {self.charter.house_rules.campaign.currency}"

    # People and rights

    @property
    def people(self) -> dict[int, int | None]:
        return self.occasion.shelf.people | self.newcomers

    def player_of(self, user: int) -> int:
        """The campaign's own id for a Discord user. State and log hold no other."""
        people = self.people
        for player, known in people.items():
            if known == user:
                return player
        player = max(people, default=0) + 1
        self.newcomers[player] = user
        return player

    def _seat(self) -> int:
        """Return the seat of a GM's card, else the one that he has taken, else the sender."""
        if (seat := self.actor.seat) is not None:
            if seat and not self.is_in_play(seat):
                raise Refusal("That card was for a warband that is no longer in play.")
            return seat or self.sender
        seated = self.occasion.shelf.glance(Seated.tag, self.sender, Seated)
        if seated and self.is_in_play(seated.seat) and self.is_gm:
            return seated.seat
        return self.sender

    def is_in_play(self, seat: int) -> bool:
        """Whether this is the seat of one of the GM's warbands, as the action found them."""
        warband = self.occasion.shelf.documents["warband"].get(warband_at(seat))
        return warband is not None and player_label(seat) in warband.labels

    @property
    def is_gm(self) -> bool:
        actor, campaign = self.actor, self.charter
        if actor.user is None or self.sender == campaign.creator:
            return True
        at_home = actor.server == campaign.server
        return at_home and (actor.manages_server or campaign.gm_role in actor.roles)

    @property
    def acts_as_gm(self) -> bool:
        """Whether the sender is a GM who has not named a player to act for."""
        return self.actor.for_user is None and self.is_gm

    def require_gm(self, to: str) -> None:
        if not self.is_gm:
            raise Refusal(f"Only a GM can {to}. Ask one of this campaign's GMs.")

    def act_as(self, player: int, otherwise: str) -> None:
        """Let `player` go on, or a GM in their place, which the card will say."""
        if self.player != player:
            if not self.acts_as_gm:
                raise Refusal(otherwise)
            self.player = player

    # Events

    def announce(self, event: Event) -> None:
        """Tell everyone."""
        self._say(EVERYONE, event)

    def confide(self, warband: int, event: Event) -> None:
        """Tell one warband's player."""
        self._say(warband_label(warband), event)

    def tell(self, event: Event, player: int | None = None) -> None:
        """Tell one person: the sender, unless another is named."""
        self._say(player_label(player or self.sender), event)

    def _say(self, audience: str, event: Event) -> None:
        if isinstance(event, SceneEvent):
            event.set_scene(self)
        self.told.append(Told(audience=audience, event=event))


class SceneEvent(Event):
    """An event whose card also shows how things stand, which is filled in as it is told."""

    @abstractmethod
    def set_scene(self, draft: Draft) -> None:
        """Set the fields that the rule leaves out."""
