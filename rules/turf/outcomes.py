"""What the map makes of battles, injuries and changes to rosters."""

from rules.battle import Battle, Briefing, Side, Status, require_part_in, roll_off
from rules.battle.scenarios import scenario_of
from rules.core import Command, Draft, Event, Offer, Refusal, Section, chronicle, listed, rule
from rules.postbattle import Aftermath, injuries_owed
from rules.turf.board import Board
from rules.turf.brawls import notes_on, offer_to_show, offers_in
from rules.turf.city import City
from rules.turf.declaring import absent_from, forfeit_the_absent
from rules.turf.model import Brawl, Turf
from rules.turf.recruits import Stationed, choices_of_station, muster
from rules.turf.retreats import offer_retreats, rout, routed
from rules.turf.views import ShowBrawlRules
from rules.warband import Alignment, Warband, Warrior, rating


def brief(draft: Draft, battle: Battle, briefing: Briefing) -> None:
    if (brawl := draft.find(Brawl, battle.id)) and not (battle.is_over() or battle.has_report):
        board = Board(draft)
        briefing.notes += notes_on(board, brawl)
        briefing.offers += offers_in(board, brawl)
        briefing.offers.append(Offer(label="House rules", command=ShowBrawlRules()))


class ClaimForfeit(Command):
    tag = "turf.forfeit"

    battle: int


class Forfeited(Event):
    tag = "turf.forfeited"

    remarks: list[str]


def take_the_field(draft: Draft, battle: Battle) -> None:
    if (brawl := draft.find(Brawl, battle.id)) is None:
        return
    board = Board(draft)
    if absent := absent_from(board, brawl):
        raise Refusal(
            f"{listed(board.warbands[id].name for id in absent)} can field nobody, and forfeit.",
            Offer(label="Record the forfeit", command=ClaimForfeit(battle=battle.id)),
        )
    # Turf War has an attacker even in the scenarios that the rulebook plays without one.
    scenario = scenario_of(draft, battle)
    if scenario and not scenario.has_roles and not any(side.role for side in battle.sides):
        ratings = {id: rating(warband) for id, warband in board.warbands.items()}
        lowest = roll_off(draft, battle.sides, by=lambda side: -ratings[side.warband])
        battle.role_chooser = lowest.warband


@rule
def claim_forfeit(draft: Draft, command: ClaimForfeit) -> None:
    board, brawl = Board(draft), draft.get(Brawl, command.battle)
    battle = board.battle(brawl)
    require_part_in(draft, battle)
    if battle.status is not Status.ARRANGED or battle.on_hold or not absent_from(board, brawl):
        raise Refusal("Nobody has to forfeit that brawl. See /battle status.")
    if remarks := forfeit_the_absent(board, brawl):
        draft.announce(Forfeited(remarks=remarks))


def require_winner_there(draft: Draft, battle: Battle) -> None:
    if (brawl := draft.find(Brawl, battle.id)) is None:
        return
    for side in battle.sides:
        if side.warband in battle.winners and side not in battle.contenders:
            raise _not_there(Board(draft), brawl, side, "cannot have won")


def require_reporter_there(draft: Draft, battle: Battle) -> None:
    brawl, side = draft.find(Brawl, battle.id), battle.side(battle.reporter)
    if brawl and side and not side.took_part:
        raise _not_there(Board(draft), brawl, side, "cannot report the result")


def _not_there(board: Board, brawl: Brawl, side: Side, consequence: str) -> Refusal:
    return Refusal(
        f"No party of {side.name} has reached {board.city.name(brawl.street)}, so they "
        f"{consequence}. Roll with /turf arrive first; it takes the dice that you rolled at "
        "the table.",
        offer_to_show(board, brawl),
    )


def settle(draft: Draft, battle: Battle) -> None:
    """A brawl that is cancelled counts as a draw."""
    if (brawl := draft.find(Brawl, battle.id)) is None:
        return
    require_winner_there(draft, battle)  # a GM's ruling comes without a report
    board = Board(draft)
    winners = [side for side in battle.sides if side.warband in battle.winners]
    # Of allies who share a win, only one can keep the street.
    strongest = max(winners, key=lambda s: (s.warband == brawl.owner, s.models), default=None)
    holder = strongest.warband if strongest else brawl.owner
    if strongest and holder != brawl.owner:
        board.turfs[strongest.warband].conquests.append(brawl.street)
    for side in battle.sides:
        turf = board.turfs[side.warband]
        turf.won += side in winners
        turf.lost += bool(winners) and side not in winners and side in battle.contenders
        if side.warband != holder:
            rout(board, brawl, side.warband)
    board.drop(brawl)
    was_played = battle.status is Status.CONFIRMED and not battle.forfeited
    for side in battle.sides:
        # Without a form it is not known yet whether there are injuries to roll.
        unhurt = not was_played or (
            side.has_said_who_fell and not any(battle.out_of_action(side).values())
        )
        is_known = unhurt or not side.took_part
        offer_retreats(board, board.warbands[side.warband], injuries_first=not is_known)


def retreat_now(draft: Draft, warband: Warband, aftermath: Aftermath) -> None:
    if draft.find(Turf, warband.id):
        offer_retreats(Board(draft), warband)


class LeaderFelled(Event):
    tag = "turf.leader_felled"

    victor: str
    victim: str
    victory_points: int


def score(draft: Draft, victim: Warband, victor: Warband, aftermath: Aftermath) -> None:
    are_opposed = {victim.alignment, victor.alignment} == {Alignment.GOOD, Alignment.EVIL}
    if draft.find(City) and are_opposed:
        victor.victory_points += 1
        text = f"{victor.name} earn a victory point for the leader of {victim.name}."
        chronicle(draft, Section.STREETS, text)
        points = victor.victory_points
        draft.announce(LeaderFelled(victor=victor.name, victim=victim.name, victory_points=points))


def keep_parties(draft: Draft, warband: Warband) -> None:
    if (turf := draft.find(Turf, warband.id)) is None:
        return
    board = Board(draft)
    known, were_routed = list(turf.newcomers), len(routed(board, warband))
    muster(board, warband)
    if len(routed(board, warband)) > were_routed and not injuries_owed(draft, warband):
        offer_retreats(board, warband)
    fresh = set(turf.newcomers).difference(known).intersection(choices_of_station(board, warband))
    for warrior in warband.warriors:
        if warrior.id in fresh and (party := turf.party_of(warrior.id)) and party.street:
            street = board.city.name(party.street)
            draft.announce(
                Stationed(warband=warband.id, who=warrior.name, street=street, may_choose=True)
            )


def stay_with_the_group(draft: Draft, warband: Warband, group: Warrior, hero: int) -> None:
    """He is no recruit, to appear wherever his player likes."""
    if (turf := draft.find(Turf, warband.id)) and (party := turf.party_of(group.id)):
        party.warriors.append(hero)


def leave_the_map(draft: Draft, warband: Warband) -> None:
    if turf := draft.find(Turf, warband.id):
        draft.remove(turf)
