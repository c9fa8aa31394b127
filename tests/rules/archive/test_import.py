import gzip
import json
from dataclasses import replace
from functools import reduce
from operator import getitem

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rules.archive import Undo, exporting, read_archive
from rules.archive.importing import Imported
from rules.campaign import SetUp, ShowLog, ShowStatus
from rules.core import Refusal, limits
from rules.core.campaign import DiceSecret
from rules.core.dice import fingerprint
from rules.raid import Search, StartRaid
from rules.rosters import ConfirmImport, PreviewImport, read_roster
from rules.rosters.importing import ImportPreviewed
from rules.warband import CreateWarband, Recruit, RetireWarband
from rules.warband.approval import Answer
from tests.support.files import export, exported, import_
from tests.support.game import ANNA, BORIS, CHANNEL, CLARA, GM, one

SNOWFLAKE = 1_234_567_890_123_456_789


@pytest.fixture(autouse=True)
def campaign(game):
    game.found(ANNA, "Gang", gold=731)
    game.found(BORIS, "Rats")
    game.rule("raid.battles_required", 0)
    game.do(ANNA, StartRaid(dice="4 6 6 6 6 3 1"))


def secret(game):
    return game.read(lambda draft: draft.get(DiceSecret).secret)


def document(file, tag):
    return next(each["data"] for each in file["documents"] if each["tag"] == tag)


def refusal(game, data, **details):
    with pytest.raises(Refusal) as refused:
        import_(game, data, **details)
    assert len(game.wait(game.store.campaigns_in(GM.server))) == 1
    return refused.value.message


def test_the_summary_has_the_promised_shape_and_no_retired_warband(game):
    game.do(BORIS, RetireWarband())
    blank = {"experience": 0, "type": "", "profile": {}, "equipment": [], "skills": []}
    heroes = [{"name": name, "kind": "hero", "count": 1, **blank} for name in ("Captain", "Hero 2")]
    summary = exported(game)["summary"]
    captain, *_ = summary["battles"][0].pop("models")
    assert captain == {"warband": "Gang", "name": "Captain", "state": "standing", "wounds": None}
    assert summary == {
        "chapter": 1,
        "warbands": [
            {
                "name": "Gang", "gold": 731, "wyrdstone": 0, "ambush_points": 0, "slaves": 0,
                "rating": 30, "victory_points": 0, "streets": [], "counters": {},
                "record": {"won": 0, "drawn": 0, "lost": 0},
                "npc": False,
                "warriors": [
                    *heroes, {"name": "Lads", "kind": "henchmen", "count": 4, **blank}
                ],
            }
        ],
        "battles": [
            {
                "family": "raid", "scenario": "Raid", "street": None, "warbands": ["Gang"],
                "attacker": "Gang", "defender": None, "winner": None, "status": "playing",
            }
        ],
    }  # fmt: skip


def test_the_dice_secret_stays_behind_and_an_import_announces_a_new_one(game):
    old, data = secret(game), export(game)
    assert old.encode() not in data
    imported = one(import_(game, data), Imported)
    assert imported.fingerprint == fingerprint(secret(game)) != fingerprint(old)


def test_a_file_imports_twice_beside_its_original_and_overwrites_nothing(game):
    original, data, before = game.id, export(game), game.documents()
    assert "already the home of Cometfall" in refusal(game, data, channel=CHANNEL)
    assert "already has a campaign" in refusal(game, data, name="cometfall")
    assert "Manage Server" in refusal(game, data, actor=ANNA)

    names = [import_(game, data, channel=each).campaign.name for each in (11, 12)]
    game.do(ANNA, Search())

    assert names == ["Cometfall (2)", "Cometfall (3)"]
    game.id = original
    assert game.documents() == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_windows_has_saved_again_reads_the_same(game, encoding):
    data = export(game)
    assert read_archive(data.decode().replace("\n", "\r\n").encode(encoding)) == read_archive(data)


def test_the_log_comes_along_and_its_actions_can_be_undone(game):
    hired = game.do(BORIS, Recruit(name="Ogre", kind="hero", cost=80)).entry.number
    assert import_(game, export(game)).entry.number == hired + 1
    game.restart()
    assert "is the import" in game.refused(GM, Undo())
    game.do(GM, Undo(action=hired))
    assert game.purse("Rats").gold == 500


def test_on_another_server_no_stranger_role_or_channel_comes_along(game):
    moved = game.do(GM, SetUp(channel=77, role=55)).entry.number
    admin = replace(GM, user=900, server=2)

    outcome = import_(game, export(game), admin, channel=20, members={ANNA.user})
    game.do(admin, Undo(action=moved))

    campaign = game.read(lambda draft: draft.campaign)
    assert (campaign.server, campaign.channel, campaign.gm_role) == (2, 20, None)
    assert outcome.people == {1: None, 2: ANNA.user, 3: None, 4: 900} and campaign.creator == 4
    assert one(outcome, Imported).unclaimed == ["Rats"]


def test_on_its_own_server_the_gm_role_is_kept(game):
    game.do(GM, SetUp(role=55))
    assert import_(game, export(game), roles={55}).campaign.gm_role == 55


def test_a_roster_that_waits_for_approval_can_be_declined_after_an_import(game):
    game.rule("warband.approval", "on")
    preview = PreviewImport(sheet=read_roster(b"name,kind\nAlto,hero\n"), name="Choir")
    game.do(CLARA, ConfirmImport(pending=one(game.do(CLARA, preview), ImportPreviewed).pending))
    import_(game, export(game))
    game.do(GM, Answer(proposal=1, approve=False))
    assert "already been answered" in game.refused(GM, Answer(proposal=1, approve=True))
    assert "Choir" not in [each["name"] for each in exported(game)["summary"]["warbands"]]


def test_counters_that_lag_behind_cannot_make_a_warband_overwrite_another(game):
    file = exported(game)
    document(file, "counters")["last"] = {}
    import_(game, file)
    game.do(CLARA, CreateWarband(name="Choir"))
    assert game.purse("Gang").gold == 731


def test_a_file_too_large_to_upload_is_gzipped_and_then_loses_its_oldest_actions(game, monkeypatch):
    whole = export(game)
    monkeypatch.setattr(exporting, "UPLOAD", len(whole) // 2)
    assert len(read_archive(export(game)).log) == len(json.loads(whole)["log"]) + 1

    monkeypatch.setattr(exporting, "UPLOAD", len(gzip.compress(whole)) * 4 // 5)
    [file] = game.do(GM, exporting.Export()).handouts

    assert file.name.endswith(".json.gz") and file.left_out > 0
    import_(game, file.data)
    assert game.purse("Gang").gold == 731


SPOILED_BYTES = [
    (lambda data: b"", "not a Cometfall campaign"),
    (lambda data: b"\x89PNG\r\n", "not a Cometfall campaign"),
    (lambda data: b'{"roster": {}}', "not a Cometfall campaign"),
    (lambda data: data[: len(data) // 2], "cut short"),
    (lambda data: gzip.compress(data)[:-20], "cannot be unpacked"),
    (lambda data: b'{"a":' * 100_000, "nested too deeply"),
    (lambda data: b'{"a":' + b"9" * 5000 + b"}", "not valid JSON"),
    (lambda data: gzip.compress(bytes(limits.MIB)) * 101, "100 MiB unpacked"),
    (lambda data: data.replace(b'"Gang"', rb'"\ud800"'), "damaged"),
]


def test_bytes_that_are_no_campaign_are_refused_with_the_cause(game):
    data = export(game)
    for spoil, cause in SPOILED_BYTES:
        assert cause in refusal(game, spoil(data))


def without(tag):
    return lambda file: file.update(documents=[d for d in file["documents"] if d["tag"] != tag])


def plus(tag, **data):
    return lambda file: file["documents"].append({"tag": tag, "data": data})


def edit(tag, **fields):
    return lambda file: document(file, tag).update(fields)


MOVE_AWAY = {"tag": "campaign.setup", "data": {"channel": str(SNOWFLAKE)}}
ALARM = {"id": 1, "name": "x", "at": "2030-01-01T00:00:00Z", "command": MOVE_AWAY}
SMUGGLED = {"tag": "alarm", "id": 1, "before": json.dumps(ALARM), "after": None}


SPOILED_FILES = [
    (lambda file: file.update(format=3), "newer Cometfall (format 3"),
    (lambda file: file.update(format="one"), "not a version number"),
    (lambda file: file.pop("log"), "“log” is missing"),
    (lambda file: file["people"].pop("2"), "refers to player 2"),
    (lambda file: file["people"].update({"2": "102"}), "listed twice"),
    (lambda file: file["log"].reverse(), "out of order"),
    (lambda file: file["log"][-1]["changes"].append(SMUGGLED), "out of range"),
    (lambda file: file["log"][1]["changes"][0].update(id=9), "not of the document"),
    (lambda file: file["log"][0].pop("told"), "log entry 1: it is not a whole action"),
    (without("campaign"), "no campaign"),
    (without("purse"), "no treasury for Gang"),
    (without("chapter"), "chapter"),
    (edit("raid", warband=9), "raid 1 refers to warband 9"),
    (edit("purse", gold=-1), "less than nothing"),
    (edit("purse", gold="much"), "at gold"),
    (edit("purse", pearls=3), "newer Cometfall"),
    (edit("warband", name="rats"), "two warbands called"),
    (edit("warband", name="x" * 61), "longer than 60"),
    (edit("warband", player=3), "a player with two warbands"),
    (edit("warband", leader=9), "not on the roster"),
    (edit("campaign", timezone="../x"), "time zone"),
    (plus("purse", id=1), "there twice"),
    (plus("dragon"), "newer Cometfall"),
    (plus("dice_secret", secret="known"), "sealed"),
    (plus("alarm", **ALARM), "out of range"),
    (plus("proposal", id=1, player=2, summary="Harmless", command=MOVE_AWAY), "out of range"),
]


def test_a_damaged_or_newer_file_is_refused_with_the_cause(game):
    data = export(game)
    for spoil, cause in SPOILED_FILES:
        file = json.loads(data)
        spoil(file)
        assert cause in refusal(game, file)


def places(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from places(value[key], (*path, key))


def test_any_one_change_to_a_file_gives_a_campaign_or_a_refusal(game):
    data = export(game)
    file = json.loads(data)
    spots = [*places(file["documents"], ("documents",)), *places(file["log"][-1], ("log", -1))]
    endings = set()

    @settings(suppress_health_check=list(HealthCheck))
    @given(st.sampled_from(spots), st.sampled_from([None, -1, 0, 99, 2**70, "", "x", [], {}]))
    def check(path, value):
        file = json.loads(data)
        reduce(getitem, path[:-1], file)[path[-1]] = value
        try:
            import_(game, file)
        except Refusal:
            endings.add("refused")
            return
        endings.add("imported")
        game.do(GM, ShowStatus())
        game.do(GM, ShowLog())
        game.wait(game.engine.delete(game.id))

    check()
    assert endings == {"refused", "imported"}
