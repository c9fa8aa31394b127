from datetime import datetime, time
from zoneinfo import ZoneInfo

import pytest

from rules.chapter.model import Weekly
from rules.chapter.when import next_after, read_moment, read_weekly, readings_of
from rules.core import Refusal

BERLIN = ZoneInfo("Europe/Berlin")
WEDNESDAY = datetime(2026, 12, 30, 14, 0, tzinfo=BERLIN)


def readings(typed, now=WEDNESDAY):
    return [f"{moment.astimezone(BERLIN):%Y-%m-%d %H:%M}" for moment in read_moment(typed, now)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("friday 20:00", "2027-01-01 20:00"),
        ("Fri at 8pm", "2027-01-01 20:00"),
        ("8:30 p.m. on Friday", "2027-01-01 20:30"),
        ("friday 20.00", "2027-01-01 20:00"),
        ("thurs 12am", "2026-12-31 00:00"),
        ("friday midnight", "2027-01-01 23:59"),
        ("friday", "2027-01-01 23:59"),
        ("wednesday 20:00", "2026-12-30 20:00"),
        ("wednesday 14:00", "2027-01-06 14:00"),
        ("next wednesday 20:00", "2027-01-06 20:00"),
        ("tomorrow noon", "2026-12-31 12:00"),
        ("tonight", "2026-12-30 23:59"),
        ("9:00", "2026-12-31 09:00"),
        ("in 3 days", "2027-01-02 14:00"),
        ("in 3 days at 20:00", "2027-01-02 20:00"),
        ("in a week", "2027-01-06 14:00"),
        ("in an hour", "2026-12-30 15:00"),
        ("in 2 months", "2027-02-28 14:00"),
        ("in 2 hours and 30 minutes", "2026-12-30 16:30"),
        ("1d12h", "2027-01-01 02:00"),
        ("2027-01-15 19:00", "2027-01-15 19:00"),
        ("2027-01-02T19:00:00", "2027-01-02 19:00"),
        ("15.1.2027", "2027-01-15 23:59"),
        ("15.01.27 19:00", "2027-01-15 19:00"),
        ("15.1.", "2027-01-15 23:59"),
        ("1/15/2027 7pm", "2027-01-15 19:00"),
        ("3.3.2027", "2027-03-03 23:59"),
        ("Friday, 15th of January 2027, 19:00", "2027-01-15 19:00"),
        ("friday 15.1.2027 19:00", "2027-01-15 19:00"),
        ("saturday 3/4/2027", "2027-04-03 23:59"),
        ("jan 2", "2027-01-02 23:59"),
        ("Fri. @ 20:00.", "2027-01-01 20:00"),
        ("until 12 noon friday", "2027-01-01 12:00"),
        ("the day after tomorrow", "2027-01-01 23:59"),
        ("ten days from now", "2027-01-09 14:00"),
        ("19:00 15.01", "2027-01-15 19:00"),
        ("15-jan-2027", "2027-01-15 23:59"),
        ("<t:1800000000:F>", "2027-01-15 09:00"),
        ("29 feb 2028", "2028-02-29 23:59"),
        ("friday 20h", "2027-01-01 20:00"),
        ("9h friday", "2027-01-01 09:00"),
        ("friday 20.15 h", "2027-01-01 20:15"),
        ("20h30", "2026-12-30 20:30"),
        ("at 20h", "2026-12-30 20:00"),
        ("15.1.2027 19h", "2027-01-15 19:00"),
        ("in 3 days at 20h", "2027-01-02 20:00"),
        ("in 20h", "2026-12-31 10:00"),
        ("in 2h30", "2026-12-30 16:30"),
        ("at 2h30", "2026-12-31 02:30"),
        ("1d 12h", "2027-01-01 02:00"),
        ("2h", "2026-12-30 16:00"),
        ("48h", "2027-01-01 14:00"),
        ("next week", "2027-01-06 23:59"),
        ("next week at 19:00", "2027-01-06 19:00"),
        ("friday next week", "2027-01-08 23:59"),
        ("next week on Monday, 20h", "2027-01-04 20:00"),
    ],
)
def test_what_people_type(typed, meant):
    assert readings(typed) == [meant]


@pytest.mark.parametrize("typed", ["3/4/2027", "3.4.2027", "03-04-27", "4.3."])
def test_day_and_month_either_way_round_give_two_readings(typed):
    assert readings(typed) == ["2027-03-04 23:59", "2027-04-03 23:59"]


def test_what_may_be_an_hour_or_a_length_of_time_gives_both():
    assert readings("20h") == ["2026-12-30 20:00", "2026-12-31 10:00"]
    assert readings("2h30") == ["2026-12-30 16:30", "2026-12-31 02:30"]


def test_what_may_be_an_hour_or_a_date_gives_both():
    assert readings("by 15.01") == ["2026-12-30 15:01", "2027-01-15 23:59"]
    assert readings("friday 15.01") == ["2027-01-01 15:01", "2027-01-15 23:59"]


@pytest.mark.parametrize(
    "typed",
    ["", "soon", "20", "friday 8", "friday 25:00", "13pm", "31.2.2027", "friday 20:00 XYZ",
     "in -3 days", "in 1.5 days", "3 days ago", "0000-01-01", "9999-12-31 in 3 days", "january",
     "monday 15.1.2027", "friday 25h", "20h75", "in 2 days 1h30"],
)  # fmt: skip
def test_what_is_not_understood_is_refused_rather_than_guessed(typed):
    with pytest.raises(Refusal, match="Try friday 20:00"):
        read_moment(typed, WEDNESDAY)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("friday 7:30", ["01.01 07:30", "01.01 19:30"]),
        ("sunday at 8", ["03.01 08:00", "03.01 20:00"]),
        ("friday 8", ["01.01 08:00", "01.01 20:00"]),
        ("half past seven", ["30.12 19:30", "31.12 07:30"]),
        ("friday 07:30", ["01.01 07:30"]),
        ("friday 12:30", ["01.01 12:30"]),
        ("friday at 20", ["01.01 20:00"]),
        ("friday 1930", ["01.01 19:30"]),
        ("2027-01-15 10:00", ["15.01 10:00"]),
        ("by 15 january", ["15.01 23:59"]),
        ("tonight at 11:30", ["30.12 23:30"]),
        ("tonight at 12", ["30.12 23:59"]),
        ("tonight at 1", ["31.12 01:00"]),
        ("friday night at 1am", ["02.01 01:00"]),
        ("friday 8 in the evening", ["01.01 20:00"]),
        ("tmrw morning 9", ["31.12 09:00"]),
        ("09:00 CEST", ["31.12 08:00"]),
        ("friday 8pm EST", ["02.01 02:00"]),
        ("friday 8pm (PT)", ["02.01 05:00"]),
        ("friday 20:00 UTC+5:30", ["01.01 15:30"]),
        ("friday 8pm New York time", ["02.01 02:00"]),
        ("friday 20:00 Europe/London", ["01.01 21:00"]),
        ("2027-01-15T19:00:00Z", ["15.01 20:00"]),
        ("2027-01-15T12:00:00-05:00", ["15.01 18:00"]),
        ("friday 8pm CST", ["01.01 13:00", "02.01 03:00"]),
        ("friday 20:00 IST", ["01.01 15:30", "01.01 19:00", "01.01 20:00"]),
        ("1 july 8am EST", ["01.07 14:00", "01.07 15:00"]),
    ],
)
def test_every_real_reading_of_an_hour_or_a_zone_is_given(typed, meant):
    moments = [each.moment.astimezone(BERLIN) for each in readings_of(typed, WEDNESDAY)]
    assert [f"{moment:%d.%m %H:%M}" for moment in moments] == meant


def test_shared_letters_mean_the_readers_own_zone():
    chicago = WEDNESDAY.astimezone(ZoneInfo("America/Chicago"))
    [reading] = readings_of("friday 8pm CST", chicago)
    assert f"{reading.moment:%d %H:%M %Z}" == "02 02:00 UTC"


def test_summer_time_moves_neither_the_weekly_hour_nor_a_count_of_days():
    friday = datetime(2027, 3, 26, 20, 0, tzinfo=BERLIN)  # the clocks go forward on the 28th
    assert f"{next_after(Weekly(weekday=4, at=time(20)), friday):%d %H:%M %Z}" == "02 18:00 UTC"
    assert readings("in 3 days", friday) == ["2027-03-29 20:00"]
    assert readings("in 72 hours", friday) == ["2027-03-29 21:00"]


def test_the_hour_that_autumn_repeats_brings_no_deadline_forward():
    again = datetime(2027, 10, 31, 2, 45, fold=1, tzinfo=BERLIN)
    assert readings("in 2 hours", again) == ["2027-10-31 04:45"]
    assert readings("sunday 2:50", again) == ["2027-11-07 02:50"]


def test_an_hour_that_spring_skips_comes_an_hour_later():
    assert readings("28.3.2027 02:30") == ["2027-03-28 03:30"]


@pytest.mark.parametrize("typed", ["friday 20:00", "Fridays at 8pm", "every fri 20:00", "fri 20h"])
def test_an_hour_of_the_week(typed):
    assert read_weekly(typed) == Weekly(weekday=4, at=time(20))
