"""The `game` clock starts on Thursday, 1 January 2026, at midnight UTC."""

from datetime import UTC, datetime

import pytest

from rules.archive.undoing import Undo
from rules.battle import Battle, finish
from rules.campaign import SetUp
from rules.chapter import (
    Chapter,
    Close,
    OfferScenarios,
    Phase,
    Ready,
    Reveal,
    SetDeadline,
    SetRhythm,
    Unready,
    phase,
)
from rules.chapter.reminders import GamesDue, OrdersDue
from rules.chapter.revealing import Revealed
from rules.core import Refusal
from rules.warband import RetireWarband
from tests.support.game import ANNA, BORIS, CLARA, GM, every, person

DORA = person(104)


def chapter(game):
    return game.read(lambda draft: draft.get(Chapter))


def january(day, hour):
    return datetime(2026, 1, day, hour, tzinfo=UTC)


def during(game, kind, **span):
    return [event for outcome in game.pass_time(**span) for event in every(outcome, kind)]


def test_a_deadline_is_typed_on_the_campaigns_clock(game):
    game.do(GM, SetUp(timezone="America/New_York"))
    game.do(GM, SetDeadline(when="tomorrow 18:00"))  # it is still Wednesday there
    assert chapter(game).deadline == january(1, 23)


def test_a_bad_deadline_is_refused(game):
    assert "Only a GM" in game.refused(ANNA, SetDeadline(when="friday"))
    assert "already passed" in game.refused(GM, SetDeadline(when="2025-12-31 19:00"))
    assert "10 years" in game.refused(GM, SetDeadline(when="15.1.2207"))
    assert "hour of the week" in game.refused(GM, SetRhythm(when="in 3 days"))
    assert "no weekly rhythm" in game.refused(GM, SetRhythm(when="off"))


def test_an_ambiguous_date_is_asked_about(game):
    with pytest.raises(Refusal, match="2 January 2026, 19:00 or 1 February 2026") as asked:
        game.do(GM, SetDeadline(when="1/2/2026 19:00"))
    assert chapter(game).deadline is None
    game.do(GM, asked.value.offers[0].command)
    assert chapter(game).deadline == january(2, 19)


@pytest.mark.parametrize("kind", [SetDeadline, SetRhythm])
@pytest.mark.parametrize(("button", "hour"), [(0, 10), (1, 22)])
def test_morning_or_evening_is_asked_once(game, kind, button, hour):
    with pytest.raises(Refusal) as asked:
        game.do(GM, kind(when="friday at 10"))
    game.do(GM, asked.value.offers[button].command)
    assert chapter(game).deadline == january(2, hour)


def test_an_hour_that_has_passed_today_leaves_no_doubt(game):
    game.pass_time(hours=12)
    game.do(GM, SetDeadline(when="today at 8"))
    assert chapter(game).deadline == january(1, 20)


def test_the_buttons_for_a_shared_abbreviation_name_the_zones(game):
    with pytest.raises(Refusal) as asked:
        game.do(GM, SetDeadline(when="friday 8pm CST"))
    china, chicago = asked.value.offers
    assert "China" in china.label and "US Central" in chicago.label
    game.do(GM, chicago.command)
    assert chapter(game).deadline == january(3, 2)
    assert "campaign's clock" in game.refused(GM, SetRhythm(when="friday 8pm CST"))


def test_those_not_ready_get_one_reminder_a_day_ahead(four):
    four.do(GM, SetDeadline(when="in 3 days"))
    four.do(ANNA, Ready())
    assert four.pass_time(hours=47) == []
    [reminder] = during(four, OrdersDue, hours=1)
    assert reminder.warbands == ["B", "C", "D"]
    assert during(four, OrdersDue, days=9) == []


def test_a_near_deadline_has_its_reminder_halfway(four):
    four.do(GM, SetDeadline(when="in 2 hours"))
    assert four.pass_time(minutes=59) == [] and during(four, OrdersDue, minutes=1)


def test_only_the_latest_deadline_counts(four):
    four.do(GM, SetDeadline(when="in 1 day"))
    four.do(GM, SetDeadline(when="in 3 days"))
    assert during(four, Revealed, hours=71) == []
    assert len(during(four, Revealed, days=30)) == 1


@pytest.mark.parametrize("commands", [[SetDeadline(when="off")], [Undo()], [Reveal(), Close()]])
def test_a_deadline_that_is_lifted_undone_or_overtaken_does_nothing(four, commands):
    for command in (SetDeadline(when="in 1 day"), *commands):
        four.do(GM, command)
    assert four.pass_time(days=9) == [] and four.read(phase) is Phase.ORDERS


def test_the_house_rule_reveals_when_the_last_is_ready(four):
    four.rule("chapter.reveal_early", "on")
    for player in (ANNA, BORIS, CLARA):
        four.do(player, Ready())
    assert four.pass_time() == []
    four.do(DORA, Ready())
    four.do(ANNA, Unready())  # in the instant before the clock acts
    assert during(four, Revealed) == []
    four.do(ANNA, Ready())
    assert len(during(four, Revealed)) == 1


def test_the_house_rule_also_acts_when_it_is_turned_on_late(four):
    for player in (ANNA, BORIS, CLARA, DORA):
        four.do(player, Ready())
    assert four.pass_time(days=1) == []
    four.rule("chapter.reveal_early", "on")
    assert len(during(four, Revealed)) == 1


def test_the_house_rule_also_acts_when_the_straggler_retires(four):
    four.rule("chapter.reveal_early", "on")
    for player in (ANNA, BORIS, CLARA):
        four.do(player, Ready())
    four.do(DORA, RetireWarband())
    assert len(during(four, Revealed)) == 1


@pytest.mark.parametrize(
    "rhythm", [SetRhythm(when="friday 20:00"), SetDeadline(when="every friday 20:00")]
)
def test_the_rhythm_carries_the_deadline_and_the_offer_into_each_chapter(game, rhythm):
    game.do(GM, rhythm)
    game.do(GM, OfferScenarios(scenarios="Occupy"))
    for day in (2, 9, 16):
        assert (chapter(game).deadline, chapter(game).offered) == (january(day, 20), ["Occupy"])
        game.pass_time(days=7)
        game.do(GM, Close())


def test_a_late_close_leaves_at_least_a_day_for_orders(game):
    game.do(GM, SetRhythm(when="friday 20:00"))
    game.pass_time(days=8, hours=19)
    game.do(GM, Close())
    assert chapter(game).deadline == january(16, 20)


def test_without_a_rhythm_a_chapter_opens_empty(game):
    game.do(GM, SetRhythm(when="friday 20:00"))
    for command in (OfferScenarios(scenarios="Occupy"), Reveal(), SetRhythm(when="off"), Close()):
        game.do(GM, command)
    assert chapter(game) == Chapter()


def test_the_rhythm_reminds_those_with_a_game_to_play_each_week(four):
    four.do(GM, SetRhythm(when="friday 20:00"))
    four.do(GM, OfferScenarios(scenarios="Occupy"))
    four.pass_time(days=2)
    four.arrange(lambda draft: finish(draft, draft.get(Battle, 1), []))

    assert during(four, GamesDue, days=4, hours=19) == []
    [reminder] = during(four, GamesDue, hours=1)  # Wednesday, 20:00
    assert [each.battle for each in reminder.fixtures] == [2]
    assert len(during(four, GamesDue, days=7)) == 1

    four.arrange(lambda draft: finish(draft, draft.get(Battle, 2), []))
    assert during(four, GamesDue, days=14) == []


def test_after_the_reveal_a_deadline_and_an_offer_are_for_the_next_chapter(game):
    for command in (Reveal(), SetDeadline(when="in 3 days"), OfferScenarios(scenarios="Occupy")):
        game.do(GM, command)
    game.do(GM, Close())
    assert chapter(game) == Chapter(deadline=january(4, 0), offered=["Occupy"])
    assert len(during(game, Revealed, days=3)) == 1


def test_a_planned_deadline_that_passes_before_the_close_is_dropped(game):
    game.do(GM, Reveal())
    game.do(GM, SetDeadline(when="in 1 day"))
    game.pass_time(days=2)
    game.do(GM, Close())
    assert chapter(game).deadline is None and game.pass_time(days=9) == []
