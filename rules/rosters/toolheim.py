"""Toolheim's YAML rosters, which are typed by hand."""

import re

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from rules.core import Refusal, checked_text, folded, limits
from rules.core.names import tidy
from rules.files.tables import at
from rules.files.trees import read_yaml
from rules.rosters.sheet import Sheet
from rules.rosters.values import (
    checked_list,
    is_blank,
    named_stats,
    quoted,
    read_flag,
    read_number,
    split_list,
)
from rules.warband import Kind, Warrior
from rules.warband.hiring import MOST_EXPERIENCE
from rules.warband.rating import HIRED_SWORDS, LARGE, ORDINARY, hired_sword
from rules.warband.roster import Details
from rules.warband.trading import MOST_STASHED
from rules.warband.traits import Trait

_SECTIONS = {
    "heros": Kind.HERO,
    "heroes": Kind.HERO,
    "henchmen": Kind.HENCHMEN,
    "henchman": Kind.HENCHMEN,
}
_ANIMALS = {"mount": "Mount", "attackanimal": "Attack animal"}

_SIGN = re.compile(r"""(?im)^[ \t]*["']?(?:warband|heroe?s|henchmen)["']? *:""")
_BARE_VALUE = re.compile(
    r"(?im)^( *(?:- +)?(warband|hero|group|rules|weapons|armour|equipment|injuries|notes) *: +)"
    r"([^\s|>*&#].*)"
)
# People write a dash for "none", which YAML takes for a list. In a block of text it stays.
_BLOCK_OR_DASH = re.compile(
    r"(?m)^(?P<block>( *)\w+ *: +[|>].*\n(?:\2 .*\n| *\n)*+(?:\2 .*)?)"
    r"|^(?P<key> *+(?:- ++)?\w[\w -]*+:) ++-(?: *+$|(?= ++#))"
)
_LISTS = ("rules", "skills", "weapons", "armour", "armor", "equipment", "injuries", "notes")
_TITLES = ("warband", "hero", "group")
# It only starts like a quotation, a list or a mapping: `"Mad" Hans`, `{475GC} Odo`.
_FALSE_START = re.compile(r"""(?:"[^"\\]*"|'[^']*'|\[[^\]]*\]|\{[^}]*\}) *[\w(\[]""")
_LARGE = re.compile(r"(?:^|\. )large(?: targets?| creatures?)?(?:$|\.| ?[:(])")
_EXPERIENCE = re.compile(r"(?i)\[([^\[\]]*)(?:xp|exp) ?\]")
_TYPE = re.compile(r"\(((?:[^()]|\([^()]*\))*)\)$")
_SIZE = re.compile(r"([0-9]+)(?: ?[x×] | |$|(?=[A-Z][a-z]))")


def is_toolheim(text: str) -> bool:
    return _SIGN.search(text) is not None


def from_toolheim(text: str) -> Sheet:
    text = _BARE_VALUE.sub(_quote, _BLOCK_OR_DASH.sub(r"\g<block>\g<key>", text))
    sheet = Sheet(format="a Toolheim roster")
    root = _Keys(read_yaml(text), sheet)
    with at(root.place("warband")):
        name, faction = _name_and_type(root.text("warband"))
        sheet.name = checked_text(name, "name", limits.NAME)
        sheet.faction = checked_text(faction, "faction", limits.NAME)
    for field, key in (("gold", "gc"), ("wyrdstone", "shards")):
        key = key if key in root.nodes else field
        with at(root.place(key)):
            setattr(sheet, field, read_number(root.text(key), field))
    if "equipment" in root.nodes:
        with at(root.place("equipment")):
            sheet.stash = checked_list(root.entries("equipment"), "the stash", MOST_STASHED)
    for key, node in root.nodes.items():
        units = node.value if isinstance(node, SequenceNode) else []
        if key in _SECTIONS:
            if not units and node.value and not _is_null(node):
                raise Refusal(f"{root.place(key)}: start each of the {key} with a dash.")
            for unit in units:
                _read_unit(sheet, _Keys(unit, sheet), _SECTIONS[key])
        elif any(isinstance(unit, MappingNode) for unit in units):
            sheet.remark(f"{root.place(key)}: the list {quoted(key)} is left out.")
    return sheet


def _quote(line: re.Match[str]) -> str:
    """What YAML would take for a key or a comment, such as `Hatred: Orcs` or `Rat #2 (Rat)`."""
    start, key, value = line[1], line[2].lower(), line[3].rstrip()
    text, _, comment = value.partition(" #")
    if key in _TITLES and "(" in comment and not text.rstrip().endswith((")", "]")):
        text = value
    if value[0] in "\"'[{":
        if not _FALSE_START.match(value):
            return line[0]
    elif ": " not in text + " " and " #" not in text:
        return line[0]
    return start + "'" + text.replace("'", "''") + "'"


def _is_null(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not node.style and node.value in ("~", "null")


def _texts(node: Node | None) -> list[str]:
    if isinstance(node, SequenceNode):
        return [text for child in node.value for text in _texts(child)]
    if isinstance(node, MappingNode):
        return [": ".join(_texts(key) + _texts(value)) for key, value in node.value]
    return [] if node is None or _is_null(node) else [node.value]


class _Keys:
    """A YAML mapping whose keys are in any letter case, and whose values may be lists."""

    def __init__(self, node: Node | None, sheet: Sheet) -> None:
        self._line = node.start_mark.line + 1 if node else 1
        if not isinstance(node, MappingNode):
            raise Refusal(
                f"Line {self._line} should be a key and a value, as in hero: Name (Type)."
            )
        self.nodes: dict[str, Node] = {}
        for key, value in node.value:
            name = re.sub(r"[\s_-]", "", folded(" ".join(_texts(key))))
            again = f"Line {key.start_mark.line + 1} gives {quoted(name)} a second time."
            if (first := self.nodes.get(name)) is None:
                self.nodes[name] = value
            elif name in _LISTS and not {"hero", "group"} <= self.nodes.keys():
                self.nodes[name] = SequenceNode("", [first, value], first.start_mark)
                sheet.remark(f"{again} Both are read.")
            else:
                raise Refusal(f"{again} Remove one, or add the dash that starts a new warrior.")

    def place(self, key: str = "") -> str:
        return f"Line {self.nodes[key].start_mark.line + 1 if key in self.nodes else self._line}"

    def text(self, key: str) -> str:
        return ", ".join(_texts(self.nodes.get(key)))

    def entries(self, *keys: str) -> list[str]:
        return [entry for key in keys for entry in split_list(self.text(key))]

    def flag(self, key: str) -> bool:
        return read_flag(self.text(key), key)


def _name_and_type(title: str) -> tuple[str, str]:
    """The last brackets hold the type; earlier ones are part of the name."""
    title = tidy(re.sub(r"(?i)\{ ?[0-9]+ ?gc ?\}", "", checked_text(title, "name")))
    if match := _TYPE.search(title):
        return title[: match.start()].strip(), match[1].strip()
    return title, ""


def _read_unit(sheet: Sheet, unit: _Keys, kind: Kind) -> None:
    for key in ("gc", "shards", *_SECTIONS):
        if unit.text(key):
            raise Refusal(f"{unit.place(key)}: “{key}” is part of a warrior here. Unindent it.")
    if unit.text("group"):
        kind = Kind.HENCHMEN
    with at(unit.place()):
        title = checked_text(unit.text("hero") or unit.text("group"), "name")
        if not title and not any(map(unit.text, unit.nodes)):
            return  # an unfilled block of the template
        name, details = _read_title(sheet, unit, title, kind)
        rules = unit.entries("rules")
        said = {re.split(r" ?[:(]", folded(rule))[0] for rule in rules}
        animal = [note for key, note in _ANIMALS.items() if unit.flag(key)]
        if unit.flag("dramatispersonae"):
            kind = Kind.DRAMATIS_PERSONAE
        elif unit.flag("hiredsword"):
            kind = Kind.HIRED_SWORD
        elif animal:
            kind = Kind.HENCHMEN  # wherever it is listed, it neither leads nor explores
        details["large"] = unit.flag("large") or any(_LARGE.search(folded(r)) for r in rules)
        details["equipment"] = unit.entries("weapons", "armour", "armor", "equipment")
        details["skills"] = rules + unit.entries("skills")
        notes = [line for text in _texts(unit.nodes.get("notes")) for line in text.splitlines()]
        if any(len(note) > limits.TEXT for note in notes):
            sheet.remark(
                f"{unit.place('notes')}: notes over {limits.TEXT} characters are left out."
            )
        notes = [note for note in notes if len(note) <= limits.TEXT]
        slow = [Trait.SLOW_WITTED.note] * unit.flag("slowwitted")
        details["notes"] = animal + slow + unit.entries("injuries") + notes
        if skill_lists := unit.entries("skilllists"):
            details["skill_lists"] = skill_lists
        if bonus := read_number(unit.text("warbandaddition"), "a bonus to the rating", 1000):
            details |= _with_bonus(sheet, Warrior(id=0, name=name, kind=kind, **details), bonus)
        stats = named_stats(unit.text("stats"))
        small = not is_blank(unit.text("large"))
        sheet.add(name, kind, stats, leads="leader" in said, small=small, **details)


def _read_title(sheet: Sheet, unit: _Keys, title: str, kind: Kind) -> tuple[str, Details]:
    """`The Lads (3 Warrior) [4XP]`."""
    written = _EXPERIENCE.findall(title)
    name, type = _name_and_type(_EXPERIENCE.sub("", title))
    if (not type and re.search(r"\(.*\)", name)) or len(written) > 1:
        raise Refusal(f"{quoted(title)} is unclear. Write it like Name (Type) [8XP].")
    details: Details = {"type": type, "count": 1}
    if written:
        details["experience"] = read_number(written[0], "experience", MOST_EXPERIENCE) or 0
    elif re.search(r"(?i)[0-9] ?(?:xp|\])", title):
        raise Refusal(f"The experience in {quoted(title)} is unclear. Write it like [8XP].")
    if kind is Kind.HENCHMEN and (size := _SIZE.match(type)):
        details |= {"count": read_number(size[1], "a count") or 0, "type": type[size.end() :]}
    elif kind is Kind.HENCHMEN:
        sheet.remark(f"{unit.place()}: {quoted(title)} gives no size, so it is one model.")
    return name, details


def _with_bonus(sheet: Sheet, warrior: Warrior, bonus: int) -> Details:
    each, odd = divmod(bonus, warrior.count or 1)
    usual, sword = LARGE if warrior.large else ORDINARY, hired_sword(warrior)
    if sword and sword in HIRED_SWORDS:
        sheet.remark(
            f"{warrior.name} is rated {sword.rating} by the rulebook, without {bonus} more."
        )
        return {}
    if sword and sword.rating in (bonus, usual + bonus):  # two ways to write the list's rating
        return {}
    if odd:
        sheet.remark(
            f"{warrior.name}: {odd} of the rating bonus cannot be shared among the models."
        )
    return {"base_rating": usual + each}
