"""What players and GMs ask of a battle."""

from rules.battle.lifecycle import begin
from rules.battle.lookup import own_battle, require_part_in
from rules.core import Draft, Rolling, rule


class BeginBattle(Rolling):
    """The button on an arranged battle."""

    tag = "battle.begin"

    battle: int


@rule
def begin_battle(draft: Draft, command: BeginBattle) -> None:
    battle = own_battle(draft, command.battle)
    require_part_in(draft, battle)
    begin(draft, battle)
