"""The `game` clock starts on Thursday, 1 January 2026, at midnight UTC."""

from datetime import UTC, datetime, timedelta

import pytest

from rules.archive import Undo
from rules.archive.privacy import footprint
from rules.archive.undoing import Undone
from rules.battle import Cancel, Report, arrange
from rules.campaign import ShowStatus
from rules.campaign.views import Status
from rules.core import Refusal
from rules.core.actor import CLOCK
from rules.core.alarm import Alarm, Ring
from rules.meeting import AcceptTime, Meeting, Nudge, ProposeTimes, SetZone, ShowDates
from rules.meeting.agreeing import AskForTimes, GameAgreed, TimesWanted
from rules.meeting.reminding import GameNear
from rules.meeting.times import read_times
from rules.meeting.views import Dates
from rules.warband import RetireWarband, warbands
from rules.warband.npcs import Play
from tests.support.battles import start
from tests.support.files import exported, import_
from tests.support.game import ANNA, BORIS, CLARA, GM, every, one
from tests.support.npcs import found_npc
from tests.support.story import founding_three, play


def january(day, hour, minute=0):
    return datetime(2026, 1, day, hour, minute, tzinfo=UTC)


def read(typed):
    return read_times(typed, january(1, 0), lambda when: ProposeTimes(when=when))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Friday, 20:00", [(2, 20)]),
        ("sat 3pm, Friday, 20:00; sun 18:30", [(2, 20), (3, 15), (4, 18, 30)]),
        ("Jan 15, 2026, 7pm, 16 Jan 19:00", [(15, 19), (16, 19)]),
        ("friday 19:00 or 20:00", [(2, 19), (2, 20)]),
        ("friday 19:00\n\nfriday 7pm\n", [(2, 19)]),
        ("fri 8pm OR sat 1pm or 9pm ET", [(3, 1), (3, 18), (4, 2)]),
        ("fri 8pm CET, sat 8pm UTC", [(2, 19), (3, 20)]),
        ("in 2 hours, tomorrow 20h", [(1, 2), (2, 20)]),
        ("<t:1767384000:F> <t:1767387600>", [(2, 20), (2, 21)]),
    ],
)
def test_a_list_of_times_is_read_as_people_type_it(typed, meant):
    assert read(typed) == [january(*each) for each in meant]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("friday", "needs an hour"),
        ("in 3 days", "needs an hour"),
        ("friday or saturday 8pm", "“friday” needs an hour"),
        ("friday 20:00, soon", "“soon” is not a time"),
        ("friday at 8, saturday 3pm", "could be"),
        ("2025-12-31 19:00", "already passed"),
        (", ;", "Give a time"),
        ("fri 1pm, 2pm, 3pm, 4pm, 5pm, 6pm, 7pm", "the limit is 6"),
    ],
)
def test_a_doubtful_time_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read(typed)


@pytest.fixture
def club(game):
    play(game, founding_three)
    return game


def agree(game, when="sunday 20:00"):
    game.do(ANNA, ProposeTimes(when=when, opponents=["Rats"]))
    return game.do(BORIS, ProposeTimes(when=when, opponents=["Gang"]))


def accept(game, actor, at):
    return game.do(actor, AcceptTime(meeting=1, at=int(at.timestamp())))


def alarms(game):
    return sorted(each.at for each in game.read(lambda draft: draft.all(Alarm)))


def pair(game, sides=2):
    game.arrange(lambda draft: arrange(draft, warbands(draft)[:sides], scenario="Skirmish"))


def test_each_types_in_their_own_zone_and_both_are_reminded_across_a_restart(club):
    club.do(ANNA, SetZone(zone="new york"))
    club.do(BORIS, SetZone(zone="europe/berlin"))
    club.do(ANNA, ProposeTimes(when="friday 3pm", opponents=["rats"]))
    club.do(BORIS, ProposeTimes(when="sunday 20:00"))
    gone = AcceptTime(meeting=1, at=int(january(2, 20).timestamp()))
    assert "no longer on offer" in club.refused(ANNA, gone)
    sunday = AcceptTime(meeting=1, at=int(january(4, 19).timestamp()))
    assert "for the players of" in club.refused(CLARA, sunday)
    assert "already" in club.refused(BORIS, sunday)
    club.do(ANNA, sunday)
    assert [each.agreed for each in one(club.do(CLARA, ShowStatus()), Status).dates] == [
        january(4, 19)
    ]
    club.restart()
    rung = club.pass_time(days=5)
    assert [each.entry.at for each in rung] == [january(3, 19), january(4, 18)]
    assert [len(each.letters[0].mentions) for each in rung] == [2, 2]
    assert one(club.do(CLARA, ShowStatus()), Status).dates == []


def test_a_doubtful_hour_is_settled_by_a_button(club):
    with pytest.raises(Refusal) as asked:
        club.do(ANNA, ProposeTimes(when="friday at 8", opponents=["Rats"]))
    club.do(ANNA, asked.value.offers[1].command)
    assert one(accept(club, BORIS, january(2, 20)), GameAgreed).plan.versus == "Gang v Rats"


def test_three_sides_must_all_accept_the_same_time(club):
    pair(club, sides=3)
    club.do(ANNA, ProposeTimes(when="friday 20:00, saturday 20:00"))
    accept(club, BORIS, january(2, 20))
    accept(club, CLARA, january(3, 20))
    assert alarms(club) == []
    assert one(accept(club, BORIS, january(3, 20)), GameAgreed).plan.agreed == january(3, 20)


def test_moving_a_game_moves_its_reminders_and_an_undo_moves_them_back(club):
    agree(club)
    assert one(agree(club, "today 12:00"), GameAgreed).moved_from == january(4, 20)
    assert alarms(club) == [january(1, 11)]
    club.do(GM, Undo())
    assert alarms(club) == [january(3, 20), january(4, 19)]
    club.do(GM, Undo())
    club.do(GM, Undo())
    assert alarms(club) == []


@pytest.mark.parametrize(
    ("actor", "command"),
    [(BORIS, ProposeTimes(when="off")), (ANNA, Report(names=["Gang"])), (GM, Cancel(battle=1))],
)
def test_a_game_that_is_off_played_or_cancelled_reminds_nobody(club, actor, command):
    pair(club)
    agree(club)
    club.do(actor, command)
    assert alarms(club) == club.read(lambda draft: draft.all(Meeting)) == []


def test_a_date_outlasts_only_a_start_that_is_days_early(club):
    agree(club)
    start(club, ANNA, "Rats")
    assert len(alarms(club)) == 2
    club.do(GM, Undo())
    club.pass_time(days=3, hours=18)
    start(club, ANNA, "Rats")
    assert alarms(club) == []
    club.pass_time(hours=3)
    assert not one(club.do(GM, Undo()), Undone).missed_deadline


def test_retiring_ends_a_warbands_dates(club):
    agree(club)
    club.do(BORIS, RetireWarband())
    assert alarms(club) == []


@pytest.mark.parametrize(("late", "reminders"), [(-0.5, 1), (1, 0)])
def test_after_downtime_there_is_one_reminder_or_none(club, late, reminders):
    agree(club)
    club.now = january(4, 20) + timedelta(hours=late)
    due = club.read(lambda draft: draft.all(Alarm))
    rung = [club.do(CLOCK, Ring(alarm=each.id)) for each in due]
    assert sum(len(every(each, GameNear)) for each in rung) == reminders


def test_a_gm_nudges_the_players_of_games_without_a_date(club):
    pair(club)
    assert [each.battle for each in one(club.do(GM, ShowDates()), Dates).undated] == [1]
    assert "Only a GM" in club.refused(ANNA, Nudge())
    [letter] = club.do(GM, Nudge()).letters
    assert set(letter.mentions) == {club.warband(name).player for name in ("Gang", "Rats")}
    assert "less than an hour ago" in club.refused(GM, Nudge())
    assert one(club.do(BORIS, AskForTimes()), TimesWanted)  # its button, for whoever is called
    agree(club)
    assert "has its date already" in club.refused(BORIS, AcceptTime(meeting=1, at=0))
    assert "Every game has a date" in club.refused(GM, Nudge())
    club.pass_time(days=5)  # and it was not played
    assert one(club.do(GM, ShowDates()), Dates).can_nudge


def test_a_date_survives_export_and_import(club):
    agree(club)
    import_(club, exported(club))
    assert alarms(club) == [january(3, 20), january(4, 19)]


def test_a_zone_is_never_logged_and_is_erased(club):
    assert "Europe/Berlin" in club.refused(ANNA, SetZone(zone="Europe/Berlim"))
    club.do(ANNA, SetZone(zone="Asia/Kathmandu"))
    agree(club, "sunday 20:00 UTC")
    assert club.read(footprint, ANNA).zone == "Asia/Kathmandu"
    club.wait(club.engine.erase(club.id, ANNA.user))
    assert "Kathmandu" not in str([club.documents(), exported(club)])


def test_a_gm_accepts_for_a_warband_of_the_gms(club):
    found_npc(club, "Watch")
    club.do(GM, Play(id=0))
    club.do(ANNA, ProposeTimes(when="friday 20:00", opponents=["Watch"]))
    assert one(accept(club, GM, january(2, 20)), GameAgreed).plan.versus == "Gang v Watch"
    assert len(club.pass_time(days=2)) == 2
