"""One battle lifecycle, for friendly games and for every family's.

    arranged -> playing -> reported (<-> disputed) -> confirmed        or cancelled

A family calls `arrange` and keeps its own facts in its own document, under the battle's id. From
there `/battle start` (or a `BeginBattle` button), `/battle report`, the forms, a GM's rulings,
`waiting`, `games` and the chronicle all work without it. It may also:

- keep the game from starting: set `battle.on_hold` to the reason, and clear it later;
- let only some warriors take part: `join(draft, battle, warband, warriors)`, which also brings
  reinforcements and further warbands, before or during the game;
- shorten the post-battle sequence: `arrange(..., steps=AFTER_BRAWL)`. Its hooks know the game by
  `aftermath.origin`, which is `battle.origin`;
- change the scenario or the roles: `set_scenario`;
- drive the game itself: `begin`, then `report` (to be confirmed), `finish` or `cancel`;
- give extra experience: add to `side.awards`, at the latest in `on_confirm`;
- pay, refuse, or put lines and buttons on the battle's card: listen to the hooks.

`own_battle` finds the battle that a command means, and `own_side` the acting player's side of it.
"""

from rules.battle.accounts import GiveAccount, OpenForm
from rules.battle.ending import cancel, finish, report
from rules.battle.family import FAMILY
from rules.battle.hooks import (
    Briefing,
    before_begin,
    before_fielding,
    on_begin,
    on_briefing,
    on_cancel,
    on_confirm,
    on_report,
)
from rules.battle.lifecycle import arrange, begin, join
from rules.battle.lookup import (
    Reference,
    as_named_now,
    battle_names,
    battles_of,
    own_battle,
    own_side,
    require_part_in,
)
from rules.battle.model import Battle, Role, Side, Status
from rules.battle.reporting import Cancel, Confirm, Dispute, Forfeit, Report, Settle
from rules.battle.scenario import roll_off, set_scenario
from rules.battle.starting import BeginBattle, StartBattle
from rules.battle.tables import SCENARIOS
from rules.battle.takedowns import GiveTakedowns, OpenTakedowns
from rules.battle.views import Sheet, ShowBattle, sheet_of, underdogs

__all__ = [
    "FAMILY", "SCENARIOS", "Battle", "BeginBattle", "Briefing", "Cancel", "Confirm", "Dispute",
    "Forfeit", "GiveAccount", "GiveTakedowns", "OpenForm", "OpenTakedowns", "Reference", "Report",
    "Role", "Settle", "Sheet", "ShowBattle", "Side", "StartBattle", "Status", "arrange",
    "as_named_now", "battle_names", "battles_of", "before_begin", "before_fielding", "begin",
    "cancel", "finish",
    "join", "on_begin", "on_briefing", "on_cancel", "on_confirm", "on_report", "own_battle",
    "own_side", "report", "require_part_in", "roll_off", "set_scenario", "sheet_of", "underdogs",
]  # fmt: skip
