import json
from pathlib import Path

import pytest

from bot.history import SqliteHistory
from cogs.chapter.chart import label_lines
from rules.archive import Download, Undo
from rules.archive.recording import records_from
from rules.archive.records import Records
from rules.battle import Battle, GiveAccount, Settle
from rules.chapter import Close, Reveal, ShowStandings
from rules.chapter.closing import CampaignEnded, ChapterClosed, EndCampaign
from rules.chapter.model import ClosedChapter
from rules.chapter.results import RecordShown, ShowRecord
from rules.core import Document, Section, chronicle
from rules.core.document import Key
from rules.fight import MakeAttack, Mark
from rules.postbattle.clerk import Pending
from rules.postbattle.commands import Choose, GainExperience, RollInjuries
from rules.records import (
    Blame,
    ShowCareer,
    ShowGraveyard,
    all_careers,
    all_graves,
    headlines,
    honours,
)
from rules.records.careers import PAGE, roll_of
from rules.records.model import Derived, Happening
from rules.records.views import CareerShown, GraveyardShown
from rules.warband import Dismiss, EditWarrior, Recruit, retire, warband_named
from tests.support.battles import agree, start
from tests.support.families import STORIES
from tests.support.files import exported, import_
from tests.support.game import ANNA, BORIS, CLARA, GM, one
from tests.support.story import aftermath, founding_three, play
from tests.support.war import War

DEAD, LEG_WOUND = "1 1", "2 2"


@pytest.fixture(autouse=True)
def warbands(game):
    play(game, founding_three)


def record(game, name):
    shown = one(game.do(GM, ShowRecord(warband=name)), RecordShown)
    return str(shown.score), {rival: str(score) for rival, score in shown.rivals}


def career(game, warband, warrior, page=1):
    command = ShowCareer(warband=warband, warrior=warrior, page=page)
    return one(game.do(GM, command), CareerShown).career


def graveyard(game, **options):
    return one(game.do(GM, ShowGraveyard(**options)), GraveyardShown)


def graves(game):
    return [(each.who, each.grave.battle, each.felled_by) for each in graveyard(game).graves]


def kill_the_captain(game, *others):
    start(game, ANNA, "Rats", *others)
    game.do(BORIS, GiveAccount(out="Captain"))
    agree(game, ANNA, BORIS, "Gang")
    return game.do(BORIS, RollInjuries(dice=DEAD))


def test_results_are_counted_against_each_opponent(game):
    start(game, ANNA, "Rats")
    agree(game, ANNA, BORIS)
    start(game, ANNA, "Rats", "Chör")
    agree(game, CLARA, ANNA, "Chör")
    assert record(game, "gang") == ("0-1-1", {"Rats": "0-1-0", "Chör": "0-0-1"})
    assert record(game, "Chör") == ("1-0-0", {"Gang": "1-0-0", "Rats": "1-0-0"})
    summary = exported(game)["summary"]["warbands"]
    assert summary[1]["record"] == {"won": 0, "drawn": 1, "lost": 1}
    assert "0-1-1" in game.shown(GM, ShowStandings())


def test_a_corrected_winner_and_an_undo_are_followed(game):
    start(game, ANNA, "Rats")
    confirmed = agree(game, ANNA, BORIS, "Gang").entry.number
    game.do(GM, Settle(battle=1, winners=[2]))
    assert record(game, "Gang") == ("0-0-1", {"Rats": "0-0-1"})
    assert career(game, "Rats", "Lads").member.service.score.won == 1
    game.do(GM, Undo())
    assert record(game, "Gang") == ("1-0-0", {"Rats": "1-0-0"})
    game.do(GM, Undo(action=confirmed))
    assert record(game, "Gang") == record(game, "Rats") == ("0-0-0", {})


def test_a_career_tells_of_hiring_foes_injuries_and_advances(game):
    start(game, ANNA, "Rats")
    game.do(ANNA, GiveAccount(out="Captain", took_out="Captain: Hero 2"))
    game.do(BORIS, GiveAccount(out="Hero 2", took_out="Hero 3: Captain"))
    agree(game, ANNA, BORIS, "Gang")
    game.do(ANNA, RollInjuries(dice=LEG_WOUND))
    game.do(ANNA, GainExperience(dice="3 3 1"))  # 6, then 1 to 3: Strength
    life = career(game, "Gang", "captain")
    assert [line.text for line in life.lines] == [
        "Joined.",
        "Skirmish: put Hero 2 (Rats) out of action; went out of action to Hero 3 (Rats).",
        "Injury: Leg Wound, −1 M.",
        "Advance: +1 S.",
    ]
    service = life.member.service
    assert (service.hired, str(service.score), service.felled, service.fell) == (1, "1-0-0", 1, 1)
    assert game.read(all_careers)[1][0] == life


def test_the_enemy_may_claim_a_death_after_it_was_rolled_and_its_own_side_overrules(game):
    kill_the_captain(game)
    assert graves(game) == [("Captain", 1, "")]
    game.do(ANNA, GiveAccount(took_out="Hero 2: Captain"))
    assert graves(game) == [("Captain", 1, "Hero 2 (Gang)")]
    game.do(BORIS, Blame(warrior="captain", by="ogre bodyguard (gang)"))
    assert graves(game) == [("Captain", 1, "Ogre Bodyguard (Gang)")]
    game.do(GM, Undo())
    assert graves(game) == [("Captain", 1, "Hero 2 (Gang)")]
    assert career(game, "Rats", "Captain").lines[-1].what is Happening.DIED
    assert "no recent grave" in game.refused(BORIS, Blame(warrior="Lads", by="a wall"))


def test_a_leaders_side_names_the_warband_that_felled_him(game):
    kill_the_captain(game, "Chör")
    asked = game.read(lambda draft: draft.all(Pending))[-1]
    game.do(BORIS, Choose(question=asked.id, key="3"))
    assert graves(game) == [("Captain", 1, "Chör")]


def test_the_referee_saw_a_henchman_fell_him(game):
    for warband, warrior in ((ANNA, "Lads"), (BORIS, "Hero 2")):
        game.do(
            warband, EditWarrior(warrior=warrior, profile="4 3 3 3 3 1 3 1 7", equipment="Sword")
        )
    start(game, ANNA, "Rats")
    game.do(BORIS, Mark(model="Hero 2 (Rats)", state="stunned"))
    game.do(ANNA, MakeAttack(attacker="Lads 1", target="Hero 2 (Rats)"))
    agree(game, ANNA, BORIS, "Gang")
    game.do(ANNA, GiveAccount(took_out="Captain: 1"))
    game.do(BORIS, RollInjuries(dice=DEAD))
    assert graves(game) == [("Hero 2", 1, "Lads (Gang)")]
    assert career(game, "Gang", "Lads").member.service.felled == 1


def test_an_undo_opens_the_grave_whatever_was_recorded_since(game):
    death = kill_the_captain(game).entry
    game.do(ANNA, Recruit(name="Newcomer", kind="hero"))
    game.do(GM, Undo(action=death.number))
    assert graves(game) == [] and graveyard(game).dead == 0
    assert career(game, "Rats", "Captain").lines[-1].what is Happening.FOUGHT
    assert not any(issubclass(Document.tagged(each.tag), Derived) for each in death.changes)
    game.do(GM, Undo())
    assert "Newcomer" in game.refused(ANNA, ShowCareer(warrior="Newcomer"))


def test_the_dismissed_have_a_career_and_no_grave(game):
    game.do(ANNA, Dismiss(warrior="Lads", count=2))
    assert career(game, "Gang", "Lads").lines[-1].text == "2 models left the group."
    assert not career(game, "Chör", "Hero 3").member.serves and graves(game) == []


def test_the_departed_leave_the_muster_roll_and_an_undo_brings_them_back(game):
    def on_roll():
        return game.read(lambda draft: dict(roll_of(draft, 2)))

    before = set(on_roll())
    death = kill_the_captain(game).entry.number
    assert set(on_roll()) == before - {1}
    game.do(GM, Settle(battle=1, winners=[2]))
    assert str(career(game, "Rats", "Captain").member.service.score) == "1-0-0"
    game.do(GM, Undo())
    game.do(GM, Undo(action=death))
    assert set(on_roll()) == before and (on_roll()[1].fell, on_roll()[1].last_name) == (1, "")
    assert len(game.read(all_careers)[2]) == len(before)

    for number in range(PAGE + 1):
        game.do(BORIS, Recruit(name=f"Guest {number}", kind="hero"))
        game.do(BORIS, Dismiss(warrior=f"Guest {number}"))
    assert set(on_roll()) == before
    assert len(one(game.do(BORIS, ShowRecord()), RecordShown).members) == len(before) + PAGE
    assert career(game, "Rats", "guest 0").lines[-1].what is Happening.LEFT


def test_a_long_graveyard_and_a_long_career_come_in_pages(game):
    game.do(BORIS, EditWarrior(warrior="Lads", count=20))
    start(game, ANNA, "Rats")
    game.do(ANNA, GiveAccount(took_out="Captain: Lads"))
    game.do(BORIS, GiveAccount(out=f"Lads x{PAGE + 1}"))
    agree(game, ANNA, BORIS, "Gang")
    game.do(BORIS, RollInjuries(dice="1 " * (PAGE + 1)))
    assert graves(game) == [("One of Lads", 1, "Captain (Gang) or another")] * PAGE
    assert len(graveyard(game, page=2).graves) == 1 and graveyard(game, warband="Gang").dead == 0
    assert len(game.read(all_graves)) == PAGE + 1
    assert career(game, "Rats", "Lads").has_earlier
    assert career(game, "Rats", "Lads", page=2).lines[0].what is Happening.HIRED


def test_headlines_open_the_chronicle_and_the_end_gives_honours(game):
    game.do(BORIS, EditWarrior(warrior="Hero 2", experience=60))
    game.do(GM, Reveal())
    for battle in game.read(lambda draft: draft.all(Battle)):
        game.arrange(lambda draft, id=battle.id: draft.remove(draft.get(Battle, id)))
    start(game, ANNA, "Rats")
    game.do(ANNA, GiveAccount(took_out="Hero 2: Captain, Lads x2"))
    agree(game, ANNA, BORIS, "Gang")
    game.do(BORIS, RollInjuries(dice=f"{DEAD} 6 6"))
    closed = game.do(GM, Close(force=True, note="Grim."))
    assert "> Grim.\n\n" in game.words(closed)
    news = one(closed, ChapterClosed).chronicle.headlines
    assert news[::2] == ["Rats lose their leader, Captain.", "Hero 2 (Gang) fells 3 in one battle."]
    assert news[1].startswith("An upset: Gang") and news[0] in game.words(closed)
    ended = one(game.do(GM, EndCampaign()), CampaignEnded)
    given = {each.title: each.holders for each in ended.honours}
    assert given["Most victories"] == ["Gang"] and given["Heaviest losses"] == ["Rats"]
    assert given["Hardest to kill"] == ["Lads (Rats)"]
    assert given["Deadliest"] == ["Hero 2 (Gang)"]
    assert one(game.do(GM, Download()), Records).chapters[0].headlines == news


def test_no_sentence_is_read_for_a_death_or_an_injury(game):
    """The two share a name but for its end, which a search of the report would confuse."""
    game.do(BORIS, EditWarrior(warrior="Hero 3", name="Hero 2: Dead"))
    start(game, ANNA, "Rats")
    game.arrange(lambda draft: chronicle(draft, Section.STREETS, "Rats win nothing."))
    game.do(BORIS, GiveAccount(out="Hero 2, Hero 2: Dead"))
    agree(game, ANNA, BORIS, "Gang")
    game.do(BORIS, RollInjuries(dice="2 1 2 2 2 2 5 4 4 1"))  # two injuries; a full recovery
    assert career(game, "Rats", "Hero 2").lines[-1].text == (
        "Injury: Multiple Injuries, 2 more to roll; Leg Wound, −1 M; Smashed Leg, misses 1 game."
    )
    assert "Rats win nothing." not in game.read(headlines)[1]


def test_an_old_campaign_shows_as_many_ratings_as_a_young_one_and_downloads_all(game):
    def age(draft):
        draft.campaign.chapter = 100
        for number in range(1, 100):
            draft.add(ClosedChapter(id=number, ratings={1: number}, games=[]))

    game.arrange(age)
    shown = one(game.do(ANNA, ShowRecord()), RecordShown)
    assert list(shown.ratings) == list(range(1, 101, 9))
    assert "1 → 10 → 19" in (words := game.shown(GM, ShowStandings())) and "every 9 ch" in words
    assert len(one(game.do(GM, Download()), Records).standings.rows[0].ratings) == 100


def test_a_long_name_runs_on_in_the_standings_and_their_plot(game):
    game.found(GM, "The Most Holy Order of the Twin-Tailed Comet")
    rows = game.shown(GM, ShowStandings()).split("```")[1].splitlines()
    assert max(map(len, rows)) <= 30 and rows[-1].endswith("Comet")
    lines = label_lines(label := "105 The Most Holy Order of the Twin-Tailed Comet")
    assert len(lines) > 1 and "".join(lines).replace(" ", "") == label.replace(" ", "")


def test_a_campaign_of_release_1_1_gets_its_graves_injuries_and_headlines(game):
    """Release 1.1 played a brawl, undid Hero 2's death, closed the chapter and renamed a side."""
    import_(game, (Path(__file__).parents[2] / "fixtures/release-1.1-deaths.json.gz").read_bytes())
    victor = "Captain (Reavers Reborn)"
    assert graves(game) == [("One of Lads", 1, victor), ("Captain", 1, victor)]
    assert career(game, "Reavers Reborn", "Hero 3").lines[-1].text == "Injury: Chest Wound, −1 T."
    assert game.read(headlines)[1][:3] == [
        "Rats lose their leader, Captain.",
        "Orcs unearth an artefact: The Count of Ventimiglia's Misericordia.",
        "Reavers win Bridge from Rats.",
    ]
    assert "Hardest to kill: 1 fall survived" in [
        f"{each.title}: {each.reason}" for each in game.read(honours)
    ]


def test_a_street_won_at_the_close_is_among_its_headlines(game):
    for name in ("Gang", "Rats", "Chör"):
        game.arrange(lambda draft, name=name: retire(draft, warband_named(draft, name)))
    war = War(game, Reavers="Abbey", Orcs="Bridge")
    war.give("Orcs", "Cross")
    war.reveal(Reavers="Bridge")
    war.win("Bridge", "Reavers")
    news = one(war.close(force=True), ChapterClosed).chronicle.headlines
    assert news == ["Reavers win Bridge from Orcs."]


def derived(documents):
    """Leave out a total that an undo has emptied."""
    kept = {}
    for tag, id, body in documents:
        if issubclass(kind := Document.tagged(tag), Derived):
            fields = kind.model_validate_json(body).model_dump(exclude_defaults=True)
            kept[tag, id] = fields | {
                "warriors": {k: v for k, v in fields.get("warriors", {}).items() if v}
            }
    return kept


def test_the_records_kept_in_play_are_those_that_the_log_gives_and_survive_an_import(game):
    kill_the_captain(game)
    game.do(GM, Undo())
    game.do(BORIS, RollInjuries(dice=LEG_WOUND))
    play(game, aftermath, *(STORIES[name].story for name in ("raid", "treasure", "turf")))
    kept = derived(game.documents())

    def from_the_log(db):
        history = SqliteHistory(db, game.id)
        return records_from(history, history.entries())

    worked_out = game.wait(game.store.database.read(from_the_log))
    assert derived((*key, each.body) for key, each in worked_out.items()) == kept
    assert Key("record", 3) in worked_out and "raided" in json.dumps(list(kept.values()))
    import_(game, exported(game))
    assert derived(game.documents()) == kept
