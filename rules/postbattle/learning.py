"""What a hero learns by an advance: a skill from his lists, a spell, or the lists themselves."""

from collections.abc import Iterator

from rules.catalogue import Skill, Spell, WarriorType, lists_of
from rules.catalogue.model import COMMON_LISTS
from rules.core import Draft, checked_name, folded, listed
from rules.postbattle.changes import note
from rules.postbattle.clerk import MOST_OPTIONS, Answer, Clerk, Options, Question
from rules.warband import Warband, Warrior
from rules.warband.hiring import require_new_skill
from rules.warband.listed import learn, list_of
from rules.warband.spells import learn_spell, lores_of, spells_known
from rules.warband.traits import Trait

_OPENED_BY = {Trait.ACADEMIC: "Academic", Trait.ARENA_TRAINED: "Combat"}
_MOST_MENUS = 4  # a form holds five questions, and one is the box to type in


def _lists_of(warrior: Warrior) -> list[str]:
    """Return his skill lists, with those that a find has opened. Empty if they are unknown."""
    opened = [name for trait, name in _OPENED_BY.items() if trait in warrior.traits]
    return list(dict.fromkeys([*warrior.skill_lists, *opened])) if warrior.skill_lists else []


def _known(draft: Draft, warband: Warband, warrior: Warrior) -> list[str]:
    """Return his skills, under the lists' names where those are recognised."""
    lists, faction = lists_of(draft), list_of(draft, warband)
    found = ((lists.recognise(Skill, name, faction), name) for name in warrior.skills)
    return [skill.name if skill else name for skill, name in found]


def _lores_left(draft: Draft, warband: Warband, warrior: Warrior) -> Iterator[str]:
    lists = lists_of(draft)
    known = spells_known(draft, warrior)
    for lore in lores_of(draft, warband, warrior):
        if any(spell.number and spell not in known for spell in lists.spells_of(lore)):
            yield lore


class NewSkill(Question):
    tag = "skill"
    topic = "advance"
    wording = "Name a skill or spell for {}."

    def answers(self, draft: Draft, warband: Warband) -> list[Answer]:
        warrior = self.about(warband)
        lores = list(_lores_left(draft, warband, warrior))
        spells = [
            Answer(
                key=f"spell{index}",
                label=f"{warrior.name}: roll a spell{f' of {lore}' * (len(lores) > 1)}",
            )
            for index, lore in enumerate(lores)
        ]
        label = f"{warrior.name}: new skill"
        return [Answer(key="skill", label=label, asks="A skill or spell"), *spells]

    def options(self, draft: Draft, warband: Warband) -> list[Options]:
        """Offer the skills that he lacks, with as many whole lists in a menu as fit."""
        warrior, lists = self.about(warband), lists_of(draft)
        offered = set(_known(draft, warband, warrior))
        menus: list[dict[str, str]] = [{}]
        for name in _lists_of(warrior) or COMMON_LISTS:
            new = [each.name for each in lists.skills_on([name]) if each.name not in offered]
            offered.update(new)
            for start in range(0, len(new), MOST_OPTIONS):
                part = dict.fromkeys(new[start : start + MOST_OPTIONS], name)
                if len(menus[-1]) + len(part) > MOST_OPTIONS:
                    menus.append({})
                menus[-1] |= part
        hint = "" if warrior.skill_lists else "The warrior's own skill lists are unknown"
        return [
            Options(label=", ".join(dict.fromkeys(menu.values())), hint=hint, choices=menu)
            for menu in menus[:_MOST_MENUS]
            if menu
        ]

    def settle(self, clerk: Clerk, key: str, typed: str) -> None:
        draft, warband = clerk.draft, clerk.warband
        warrior = self.about(warband)
        if key != "skill":
            lore = list(_lores_left(draft, warband, warrior))[int(key.removeprefix("spell"))]
            clerk.say(learn_spell(draft, warrior, lore))
            return
        lists, faction = lists_of(draft), list_of(draft, warband)
        name = checked_name(typed, "skill")
        skill = lists.recognise(Skill, name, faction)
        require_new_skill(warrior, skill.name if skill else name, _known(draft, warband, warrior))
        learn(draft, warband, warrior, name)
        clerk.say(f"{warrior.name} learns {name}.")
        if skill and (own := _lists_of(warrior)) and not set(skill.lists) & set(own):
            clerk.say(f"⚠ It is on none of {warrior.name}'s lists: {listed(own)}.")
        elif not (skill or lists.candidates(Spell, name)):
            advice = lists.advice(name, Skill, warband=faction)
            clerk.say(f"The lists do not have it, so it is kept as typed. {advice}".strip())


class SkillLists(Question):
    tag = "skill_lists"
    topic = "advance"
    wording = "Choose two skill lists for {}."

    def answers(self, draft: Draft, warband: Warband) -> list[Answer]:
        label = f"{self.about(warband).name}: skill lists"
        return [Answer(key="lists", label=label, asks="Two lists, such as Combat and Speed")]

    def options(self, draft: Draft, warband: Warband) -> list[Options]:
        """Offer the lists that any hero of his warband may use."""
        types = lists_of(draft).own(WarriorType, list_of(draft, warband))
        names = [name for each in types if each.kind == "hero" for name in each.skill_lists]
        choices = dict.fromkeys((names or COMMON_LISTS), "")
        return [Options(label="Two lists of your heroes", choices=choices, picks=2)]

    def settle(self, clerk: Clerk, key: str, typed: str) -> None:
        hero, words = self.about(clerk.warband), checked_name(typed, "pair of skill lists")
        note(hero, f"Skill lists: {words}")
        known = {name for skill in lists_of(clerk.draft).all(Skill) for name in skill.lists}
        rest, hero.skill_lists = folded(words), []
        for name in sorted(known, key=lambda name: (-len(name), name)):  # Black Orc before Orc
            if folded(name) in rest:
                rest = rest.replace(folded(name), "")
                hero.skill_lists.append(name)
        clerk.say(f"{hero.name} learns from {words}.")
        if len(hero.skill_lists) != 2:
            clerk.say(f"⚠ The lists that I know in that: {listed(hero.skill_lists) or 'none'}.")
