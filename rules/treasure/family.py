"""What treasure hunts add to a campaign."""

from collections.abc import Iterator

from rules.battle import Battle, Status, on_briefing, on_cancel, on_confirm, on_report
from rules.core import Draft, Family, Urgency, Wait
from rules.fight import after_action, on_lineup, on_rout
from rules.treasure import fighting, rewards, tables, views
from rules.treasure.gathering import arrange_hunt
from rules.treasure.house_rules import TreasureRules
from rules.treasure.lookup import offer_to_show
from rules.treasure.model import Hunt
from rules.warband import banner_of


def _waiting(draft: Draft) -> Iterator[Wait]:
    for hunt in draft.all(Hunt):
        if not hunt.turn or draft.get(Battle, hunt.id).status is not Status.PLAYING:
            continue
        show = offer_to_show(hunt)
        for hunter in [each for each in hunt.standing if each.must_choose] or [hunt.current]:
            task = "send a group or rout" if hunter.must_choose else f"play turn {hunt.turn}"
            warband = banner_of(draft, hunter.warband)
            text = f"{warband.name}: {task} in {tables.SCENARIO}"
            yield Wait(player=warband.player, text=text, offer=show, urgency=Urgency.TURN)


FAMILY = Family(
    waiting=_waiting,
    scenarios={tables.SCENARIO: arrange_hunt},
    house_rules=[TreasureRules],
    listeners=[
        on_briefing.calls(views.brief),
        on_report.calls(rewards.require_one_winner),
        on_confirm.calls(rewards.pay),
        on_cancel.calls(rewards.call_off),
        on_lineup.calls(fighting.line_up),
        on_rout.calls(fighting.quit_the_field),
        after_action.calls(fighting.notice_wipeouts),
    ],
)
