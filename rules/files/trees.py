"""XML, JSON and YAML, refused as soon as they grow too deep or too large."""

import json
import re
from collections.abc import Callable
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

import yaml

from rules.core import Refusal, limits

MOST_NODES = 300_000  # elements and attributes
MOST_YAML_NODES = 20_000
MOST_CHARACTERS = 8_000_000  # of XML's names, values and texts
LONGEST_TAG = limits.MIB
# openpyxl keeps a copy of the namespace for each name that is used with it.
LONGEST_NAMESPACE, MOST_NAMESPACES, MOST_NAMES = 150, 100, 1000

_YAML_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # the first needs libyaml
_JSON_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{},]', re.DOTALL)


class Budget:
    """Counts a tree's nodes while it is being read. The parts of one zip share a budget."""

    def __init__(
        self, nodes: int = MOST_NODES, passing: int = 0, characters: int = MOST_CHARACTERS
    ) -> None:
        self._most = self._left = nodes
        self._passing = passing  # further nodes, which take time to read but are not kept
        self._longest = characters
        self._depth = self._kept = self.characters = 0

    def count(self, nodes: int = 1) -> None:
        self._left -= nodes
        if self._left < 0:
            raise Refusal(f"That file holds too much: the limit is {self._most:,} entries.")

    def spell(self, *texts: str) -> None:
        self.characters += sum(map(len, texts))
        if self.characters > self._longest:
            raise Refusal(f"That file holds too much: the limit is {self._longest:,} characters.")

    def release(self, nodes: int) -> None:
        self._kept -= nodes
        nodes = min(nodes, self._passing)
        self._passing -= nodes
        self._left += nodes

    def enter(self) -> None:
        self.count()
        self._depth, self._kept = self._depth + 1, self._kept + 1
        if self._kept > MOST_NODES:  # a larger budget is for attributes, which weigh less
            raise Refusal(f"That file holds too much: the limit is {MOST_NODES:,} entries.")
        if self._depth > limits.NESTING:
            raise Refusal(f"That file is nested too deeply: the limit is {limits.NESTING} levels.")

    def leave(self) -> None:
        self._depth -= 1


Spent = Callable[[Element], bool]


class _Builder:
    def __init__(self, budget: Budget, is_spent: Spent) -> None:
        self._budget, self._is_spent = budget, is_spent
        self._names: set[str] = set()
        self._namespaces: set[str] = set()
        self.tree = TreeBuilder()

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._budget.enter()
        self._budget.spell(tag, *attributes, *attributes.values())
        kept = {}
        for key, value in attributes.items():
            if key.partition(":")[0] != "xmlns":
                kept[_local(key)] = value
            elif len(value) > LONGEST_NAMESPACE:
                raise ValueError(f"a namespace is over {LONGEST_NAMESPACE} characters long")
            else:
                self._namespaces.add(value)
        self._names.update((tag, *attributes))
        if len(self._names) > MOST_NAMES or len(self._namespaces) > MOST_NAMESPACES:
            raise ValueError(f"it has over {MOST_NAMES} names or {MOST_NAMESPACES} namespaces")
        self.tree.start(_local(tag), kept)

    def text(self, text: str) -> None:
        self._budget.spell(text)
        self.tree.data(text)

    def end(self, tag: str) -> None:
        self._budget.leave()
        element = self.tree.end(_local(tag))
        if self._is_spent(element):
            self._budget.release(sum(1 for _ in element.iter()) - 1)
            element.clear()


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _refuse_doctype(*_: object) -> None:
    raise Refusal("That XML has a DOCTYPE or entities, which are not allowed. Export it again.")


def read_xml(
    source: str | bytes, budget: Budget | None = None, is_spent: Spent = lambda _: False
) -> Element:
    """The root element, with tags and attributes stripped of their namespaces.

    An element that `is_spent` once it is read is emptied, so that a large file needs little memory.
    """
    budget = budget or Budget()
    # Attributes are counted beforehand: the parser gathers all of a tag's before it tells of any.
    budget.count(source.count("=") if isinstance(source, str) else source.count(b"="))
    # ElementTree's own parser would expand the namespaces before anything could measure them.
    parser, builder = expat.ParserCreate(), _Builder(budget, is_spent)
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = _refuse_doctype  # without one there are no entities
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.text
    try:
        for start in range(0, len(source), LONGEST_TAG):
            piece, before = source[start : start + LONGEST_TAG], budget.characters
            parser.Parse(piece)
            if len(piece) == LONGEST_TAG and budget.characters == before:
                raise ValueError(f"a tag is over {LONGEST_TAG // limits.MIB} MiB long")
        parser.Parse(source[:0], True)
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise Refusal(f"That XML is damaged ({error}). Export it again.") from None
    return builder.tree.close()


def require_modest_json(text: str, nodes: int = MOST_NODES) -> None:
    budget = Budget(nodes)
    for token in _JSON_TOKEN.finditer(text):
        if token[0] in "[{":
            budget.enter()
        elif token[0] in "]}":
            budget.leave()
        elif token[0] == ",":
            budget.count()


def read_json(text: str) -> Any:
    """Numbers stay text, as they do in XML."""
    require_modest_json(text)
    try:
        return json.loads(text, parse_int=str, parse_float=str, parse_constant=str)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"Line {error.lineno} is not valid JSON ({error.msg}). Export it again."
        ) from None


def read_yaml(text: str) -> yaml.Node | None:
    """Nodes rather than values: they know their line, and a warrior called No stays No."""
    budget = Budget(MOST_YAML_NODES)
    try:
        for event in yaml.parse(text, _YAML_LOADER):
            if isinstance(event, yaml.AliasEvent):
                line = event.start_mark.line + 1 if event.start_mark else 1
                raise Refusal(
                    f"Line {line} has a YAML alias "
                    "(a value that starts with *). Write the value out, or put it in quotes."
                )
            if isinstance(event, yaml.CollectionStartEvent):
                budget.enter()
            elif isinstance(event, yaml.CollectionEndEvent):
                budget.leave()
            else:
                budget.count()
        root: yaml.Node | None = yaml.compose(text, _YAML_LOADER)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise Refusal(
            f"Line {line} is not valid YAML ({error.problem}). "
            "Indent with spaces, and put text that holds a colon in quotes."
        ) from None
    except (yaml.YAMLError, ValueError, OverflowError):
        raise Refusal("That YAML holds a character that is not allowed. Remove it.") from None
    return root
