from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import pytest
from pydantic import ValidationError, create_model

from rules.core import Model
from rules.core.campaign import DiceSecret
from rules.core.frozen import Frozen, FrozenMap
from rules.raid.house_rules import RaidRules
from rules.warband import Warband, banner_of
from tests.support.game import ANNA


class Item(Frozen):
    tags: tuple[str, ...] = ()


class Book(Frozen):
    items: FrozenMap[str, Item] = {}
    errata: FrozenMap[int, str] | None = None


@dataclass
class Open:
    count: int


class Shallow(NamedTuple):
    counts: list[int]


@pytest.mark.parametrize(
    "mutable",
    [
        list[int],
        Mapping[str, int],
        Model,
        Any,
        Open,
        Shallow,
        tuple[set[int], ...] | None,
        FrozenMap[str, Model],
    ],
)
def test_a_frozen_model_cannot_be_declared_with_a_mutable_field(mutable):
    with pytest.raises(TypeError, match="could be changed"):
        create_model("Leaky", __base__=Frozen, field=(mutable, ...))


def test_a_frozen_map_is_read_only_and_survives_json():
    book = Book(items={"sword": Item(tags=["parry"])})
    assert Book.model_validate_json(book.model_dump_json()) == book
    for each in (book, Book()):
        with pytest.raises(TypeError):
            each.items["axe"] = Item()


def test_what_drafts_share_cannot_be_changed(game):
    id = game.found(ANNA, "Gang").id
    for look, field in [
        (lambda draft: banner_of(draft, id), "name"),
        (lambda draft: draft.get(DiceSecret), "secret"),
        (lambda draft: draft.charter, "chapter"),
        (lambda draft: draft.charter.house_rules, "raid"),
        (lambda draft: draft.charter.house_rules.campaign, "currency"),
        (lambda draft: draft.charter.house_rules.dice, "typed"),
        (lambda draft: draft.rules_of(RaidRules), "battles_required"),
    ]:
        assert game.read(look) is game.read(look)
        with pytest.raises(ValidationError, match="frozen"):
            setattr(game.read(look), field, "changed")


def test_a_change_to_anything_else_stays_in_its_draft(game):
    id = game.found(ANNA, "Gang").id

    def meddle(draft):
        draft.house_rules.campaign.currency = "crops"
        draft.glance(Warband, id, Warband).warriors.clear()

    game.read(meddle)
    assert game.read(lambda draft: draft.money(3)) == "3 gc"
    assert game.read(lambda draft: draft.glance(Warband, id, Warband).models) == 6


def test_a_frozen_document_is_stored_only_when_replaced(game):
    def replace(draft):
        draft.add(draft.get(DiceSecret).model_copy(update={"secret": "new"}))

    assert not game.arrange(lambda draft: draft.get(DiceSecret)).documents
    assert game.arrange(replace).documents
    assert game.read(lambda draft: draft.get(DiceSecret).secret) == "new"
