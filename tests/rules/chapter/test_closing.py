from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from cogs.chapter.chart import draw_chart
from rules.archive.undoing import Undo
from rules.battle import Battle, BeginBattle, finish
from rules.campaign import Adjust
from rules.chapter import (
    Close,
    EndCampaign,
    OfferScenarios,
    Peek,
    Phase,
    Preview,
    Ready,
    Reveal,
    ShowChapter,
    ShowOrders,
    ShowStandings,
    phase,
)
from rules.chapter.closing import CampaignEnded, ChapterClosed, ChapterOpened, Previewed
from rules.chapter.standings import StandingsShown
from rules.core import Family, Section, chronicle
from rules.raid import StartRaid
from rules.warband import Kind, Recruit
from tests.support.game import ANNA, BORIS, CLARA, GM, every, one, person


def standings(game):
    return one(game.do(ANNA, ShowStandings()), StandingsShown).standings


def order(game):
    return " ".join(f"{row.place}{row.name}" for row in standings(game).rows)


def add_family(game, **parts):
    game.engine._families = [replace(Family(), **parts), *game.engine._families]


def test_ruling_1_creating_opens_chapter_1_and_closing_opens_the_next(game):
    assert game.read(lambda draft: (draft.campaign.chapter, phase(draft))) == (1, Phase.ORDERS)
    game.do(GM, Reveal())
    assert "already been revealed" in game.refused(GM, Reveal())
    assert one(game.do(GM, Close()), ChapterOpened).agenda.chapter == 2
    assert game.read(lambda draft: (draft.campaign.chapter, phase(draft))) == (2, Phase.ORDERS)
    assert "from chapter 1" in game.refused(GM, Reveal(chapter=1))


def test_ruling_2_a_raid_can_be_played_in_any_phase(four):
    four.rule("raid.battles_required", 0)
    assert four.do(ANNA, StartRaid()).entry.number
    four.do(GM, Reveal())
    assert four.do(BORIS, StartRaid()).entry.number


def test_ruling_3_a_chapter_is_revealed_before_it_closes(game):
    assert "must be revealed" in game.refused(GM, Close(force=True))


def test_ruling_3_unfinished_battles_are_listed_and_force_carries_them_over(four):
    four.do(GM, OfferScenarios(scenarios="Occupy"))
    four.do(GM, Reveal())
    refusal = four.refused(GM, Close())
    first, second = four.read(lambda draft: draft.all(Battle))
    assert first.versus in refusal and second.versus in refusal

    assert len(one(four.do(GM, Close(force=True)), ChapterClosed).chronicle.unfinished) == 2
    assert four.do(ANNA, BeginBattle(battle=1)).entry.chapter == 2


@pytest.mark.parametrize("command", [Reveal(), Close(), Preview(), EndCampaign()])
def test_only_a_gm_turns_the_page(game, command):
    assert "Only a GM" in game.refused(ANNA, command)


def test_neither_a_reveal_nor_a_close_can_be_undone(game):
    for command in (Reveal(), Close()):
        game.do(GM, command)
        assert "cannot be undone" in game.refused(GM, Undo())


def test_the_chronicle_tells_its_own_chapter_in_order(game):
    game.arrange(lambda draft: chronicle(draft, Section.DEATHS, "Otto died."))
    game.arrange(lambda draft: chronicle(draft, Section.BATTLES, "A beat B."))
    add_family(game, close=lambda draft: chronicle(draft, Section.STREETS, "A took a street."))
    game.do(GM, Reveal())

    told = one(game.do(GM, Close(note="Rain.\n\n  More  rain. ")), ChapterClosed).chronicle

    assert told.note == ["Rain.", "More rain."]
    assert list(told.sections.values()) == [["A beat B."], ["A took a street."], ["Otto died."]]
    assert one(game.do(GM, Preview()), Previewed).chronicle.sections == {}


def test_a_preview_is_private_and_rolls_and_changes_nothing(four):
    def loot(draft):
        draft.dice.roll("Loot")

    add_family(four, close=loot)
    four.do(GM, Reveal())
    before = four.documents()
    four.fate.load(6)

    outcome = four.do(GM, Preview(note="Rain."))

    assert [letter.is_public for letter in outcome.letters] == [False] and outcome.entry is None
    assert four.documents() == before and list(four.fate.loaded) == [6]
    closed = one(four.do(GM, Close(note="Rain.")), ChapterClosed)
    assert closed.chronicle == one(outcome, Previewed).chronicle


def test_the_last_chapter_names_the_winner(four):
    four.rule("campaign.chapters", 2)
    four.do(GM, Adjust(warband="C", field="wyrdstone", amount=1))
    four.do(GM, Reveal())
    assert one(four.do(GM, Close()), ChapterOpened).agenda.is_last
    four.do(GM, Reveal())

    outcome = four.do(GM, Close())

    assert [row.name for row in one(outcome, CampaignEnded).standings.leaders] == ["C"]
    assert every(outcome, ChapterOpened) == []
    for actor, command in ((ANNA, Ready()), (GM, Close()), (GM, Preview())):
        assert "has ended" in four.refused(actor, command)


@pytest.mark.parametrize("revealed", [False, True])
def test_a_gm_ends_the_campaign_and_a_revealed_chapter_is_settled_first(four, revealed):
    add_family(four, close=lambda draft: chronicle(draft, Section.STREETS, "Settled."))
    if revealed:
        four.do(GM, Reveal())
    outcome = four.do(GM, EndCampaign())
    assert bool(one(outcome, ChapterClosed).chronicle.sections) == revealed
    assert len(one(outcome, CampaignEnded).standings.leaders) == 4 and outcome.campaign.ended


def test_turf_ruling_11_streets_or_wyrdstone_plus_victory_points_then_rating(four):
    four.do(GM, Adjust(warband="B", field="wyrdstone", amount=3))
    four.do(GM, Adjust(warband="C", field="wyrdstone", amount=1))
    four.do(GM, Adjust(warband="C", field="victory_points", amount=2))
    assert order(four) == "1B 1C 3A 3D"
    four.do(CLARA, Recruit(name="Lad", kind=Kind.HENCHMEN))
    four.do(ANNA, Recruit(name="Lads", kind=Kind.HENCHMEN, count=2))
    assert order(four) == "1C 2B 3A 4D"

    add_family(four, streets=lambda _: {4: ["Mill Lane", "The Quay", "Gallows Hill"], 2: ["Bow"]})
    assert order(four) == "1D 2C 3B 4A"
    for measure, expected in {
        "wyrdstone": "1C 2B 3A 4D",
        "victory_points": "1C 2A 3B 3D",
        "rating": "1A 2C 3B 3D",
    }.items():
        four.rule("campaign.victory", measure)
        assert order(four) == expected


def test_ratings_are_kept_by_chapter(game):
    game.found(ANNA, "A", heroes=2, henchmen=0)
    game.do(GM, Reveal())
    game.do(GM, Close())
    game.do(ANNA, Recruit(name="Lad", kind=Kind.HENCHMEN))
    game.found(BORIS, "B", heroes=1, henchmen=0)
    game.restart()
    assert [row.ratings for row in standings(game).rows] == [{1: 10, 2: 15}, {2: 5}]


def test_every_card_fits_discord_with_32_warbands(full):
    """`do` checks each card against Discord's limits."""
    full.do(GM, OfferScenarios(scenarios=",".join(f"{n:02}{'x' * 58}" for n in range(20))))
    for command in (ShowChapter(), Peek()):
        full.do(GM, command)
    full.do(person(132), ShowOrders())
    full.do(GM, Reveal())
    for battle in range(1, 9):
        full.arrange(lambda draft, id=battle: finish(draft, draft.get(Battle, id), []))
    full.arrange(lambda draft: [chronicle(draft, Section.DEATHS, "x" * 150) for _ in range(100)])

    told = one(full.do(GM, Close(note="*" * 4000, force=True)), ChapterClosed).chronicle

    assert len(told.sections[Section.BATTLES]) == 8 and len(told.standings.rows) == 32
    assert Image.open(BytesIO(draw_chart(standings(full)))).height > 32 * 30
