"""A campaign's own lists: what its GM has added to the published ones, changed or banned."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any

from pydantic import BeforeValidator, PlainSerializer

from rules.catalogue.lists import Lists
from rules.catalogue.loading import published_lists
from rules.catalogue.model import Entry, Item, Listing, WarbandList
from rules.core import Draft, Secrecy
from rules.core.document import FrozenDocument
from rules.core.frozen import Frozen, FrozenMap

MOST_OWN = 2000  # entries and rows of equipment lists together


def _revived(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    if (kind := Entry.kinds.get(str(value.get("what")))) is None:
        raise ValueError("unknown kind of entry")
    return kind.model_validate(value.get("data"))


def _written(entry: Entry) -> dict[str, Any]:
    return {"what": entry.what, "data": entry.model_dump(mode="json", exclude_defaults=True)}


AnyEntry = Annotated[Entry, BeforeValidator(_revived), PlainSerializer(_written)]
_Values = FrozenMap[str, bool | int | str | tuple[str, ...] | None]


class OwnModifiers(Entry):
    """What the item or skill of this name does in a fight, where that is not as published.

    The values are fields of `rules.combat.Rule`, which is too large to keep 2,000 of.
    """

    what = "modifiers"

    values: _Values
    also: tuple[_Values, ...] | None = None  # None: as published


class OwnEntry(Frozen):
    entry: AnyEntry  # a warband's is without its equipment lists
    banned: bool = False
    modifiers: OwnModifiers | None = None


class OwnListing(Frozen):
    """An item put on a warband's equipment list, or taken off it."""

    warband: str
    listing: Listing
    banned: bool = False


class OwnLists(FrozenDocument):
    tag = "book_lists"
    secrecy = Secrecy.PUBLIC

    entries: tuple[OwnEntry, ...] = ()
    listings: tuple[OwnListing, ...] = ()

    @cached_property
    def lists(self) -> Lists:
        """The published lists with these laid over them, indexed once for each stored version."""
        entries = (each for own in self.entries for each in (own.entry, own.modifiers) if each)
        return Lists(
            [*(each for each in entries if not isinstance(each, WarbandList)), *self._warbands()],
            over=published_lists(),
            banned=(own.entry for own in self.entries if own.banned),
        )

    def _warbands(self) -> Iterator[WarbandList]:
        """Yield the warbands that differ from the published ones, with their equipment lists."""
        published = {each.name: each for each in published_lists().all(WarbandList)}
        own = {e.entry.name: e.entry for e in self.entries if isinstance(e.entry, WarbandList)}
        prices, changes = self._new_prices(), defaultdict(list)
        for each in self.listings:
            changes[each.warband].append(each)
        for name, warband in (published | own).items():
            listed = published[name].equipment if name in published else ()
            touched = {(each.listing.list, each.listing.item) for each in changes[name]}
            equipment = (
                *(
                    each._replace(price=prices.get((each.item, each.price), each.price))
                    for each in listed
                    if (each.list, each.item) not in touched
                ),
                *(each.listing for each in changes[name] if not each.banned),
            )
            if name in own or equipment != listed:
                yield warband.model_copy(update={"equipment": equipment})

    def _new_prices(self) -> dict[tuple[str, int | None], int | None]:
        """A list that sold an item at the market's price follows that price when it changes."""
        items = (own.entry for own in self.entries if isinstance(own.entry, Item))
        pairs = ((published_lists().get(Item, item.name), item) for item in items)
        return {(old.name, old.price): new.price for old, new in pairs if old}


def lists_of(draft: Draft) -> Lists:
    """Return the lists that hold in a campaign. Every rule that has a draft asks here."""
    own = draft.find(OwnLists)
    return own.lists if own else published_lists()
