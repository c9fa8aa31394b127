"""Who may raid, and what they find when they arrive."""

from rules.core import Draft, Refusal, Roll, Rolling, counted, rule
from rules.core.event import Summons
from rules.effects import table_called
from rules.effects.rulebook import own_table
from rules.fight import open_fight
from rules.postbattle import require_injuries_rolled
from rules.postbattle.clerk import Clerk
from rules.postbattle.interpreter import Subject
from rules.postbattle.rolling import announce_report
from rules.raid import tables
from rules.raid.house_rules import RaidRules
from rules.raid.lookup import RaidEvent, offer_to_show, raid_of
from rules.raid.model import Raid
from rules.warband import Warband, own_warband
from rules.warband.receipts import end_founding


class StartRaid(Rolling):
    tag = "raid.start"

    townsfolk: int | None = None  # the Discord user who will play them


class RaidStarted(RaidEvent):
    tag = "raid.started"

    rolls: list[Roll]

    def summons(self) -> Summons:
        return [self.raid.townsfolk_player] if self.raid.townsfolk_player else []


@rule
def start_raid(draft: Draft, command: StartRaid) -> None:
    warband = own_warband(draft)
    require_eligible(draft, warband)
    defender = draft.player_of(command.townsfolk) if command.townsfolk else None
    dice = draft.dice
    table, raiders = table_called(draft, "raid_townsfolk"), Subject(Clerk(draft, warband))
    _, face = table.throw(dice, "Townsfolk")
    raiders.apply(table, table.row(face), told=True)
    raid = Raid(
        id=draft.next_id(Raid),
        step=draft.number,
        warband=warband.id,
        raiders={each.id: each.present for each in warband.warriors if each.present},
        townsfolk_player=None if defender == warband.player else defender,
        townsfolk=face,
        settlement=table.row(face) if own_table(draft, "raid_townsfolk") else None,
        inhabitants=max(raiders.counters[tables.INHABITANTS], 0),
        townsmen=max(raiders.counters[tables.TOWNSMEN], 0),
        buildings=dice.roll("Buildings", sides=3).total + tables.BUILDINGS_BEYOND_D3,
        turn_limit=dice.roll("Turns").total + tables.TURNS_BEYOND_D6,
    )
    draft.add(raid)
    open_fight(draft, raid.game)
    warband.battles_since_raid, warband.has_raided = 0, True
    end_founding(draft, warband)
    draft.announce(RaidStarted(raid=raid, rolls=dice.rolls))
    announce_report(raiders.clerk, table)


def require_eligible(draft: Draft, warband: Warband) -> None:
    draft.rules_of(RaidRules).require_in_play()
    if raid := raid_of(draft, warband.id):
        show = offer_to_show(raid)
        raise Refusal(f"{warband.name} are already on a raid. Finish it with /raid end.", show)
    fought, required = warband.battles_since_raid, draft.rules_of(RaidRules).battles_required
    if fought < required:
        raise Refusal(
            f"{warband.name} have fought {fought} of the {counted(required, 'battle')} needed to "
            "raid. A GM can change that with /gm rule raid.battles_required."
        )
    if warband.has_raided and not fought:
        raise Refusal(
            f"{warband.name} cannot raid twice in a row. Fight a battle first: /battle start."
        )
    if not any(warrior.present for warrior in warband.warriors):
        raise Refusal(f"{warband.name} have nobody to send. Add warriors with /warband recruit.")
    require_injuries_rolled(draft, warband)
