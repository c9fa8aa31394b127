"""XML, JSON and YAML, refused as soon as they grow too deep or too large."""

import json
import re
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

import yaml
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from rules.core import Refusal, limits

MOST_NODES = 300_000  # elements and attributes
MOST_YAML_NODES = 20_000

_YAML_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # the first needs libyaml
_JSON_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{},]', re.DOTALL)


class Budget:
    """Counts a tree's nodes while it is being read. The parts of one zip share a budget."""

    def __init__(self, nodes: int = MOST_NODES) -> None:
        self._most = self._left = nodes
        self._depth = 0

    def count(self, nodes: int = 1) -> None:
        self._left -= nodes
        if self._left < 0:
            raise Refusal(f"That file holds too much: the limit is {self._most:,} entries.")

    def enter(self) -> None:
        self.count()
        self._depth += 1
        if self._depth > limits.NESTING:
            raise Refusal(f"That file is nested too deeply: the limit is {limits.NESTING} levels.")

    def leave(self) -> None:
        self._depth -= 1


class _Builder(TreeBuilder):
    def __init__(self, budget: Budget) -> None:
        super().__init__()
        self._budget = budget

    def start(self, tag: Any, attributes: dict[Any, Any], /) -> Element:
        self._budget.enter()
        return super().start(_local(tag), {_local(key): attributes[key] for key in attributes})

    def end(self, tag: str, /) -> Element:
        self._budget.leave()
        return super().end(_local(tag))


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def read_xml(source: str | bytes, budget: Budget | None = None) -> Element:
    """The root element, with tags and attributes stripped of their namespaces."""
    budget = budget or Budget()
    # Attributes are counted beforehand: the parser gathers all of a tag's before it tells of any.
    budget.count(source.count("=") if isinstance(source, str) else source.count(b"="))
    parser = DefusedXMLParser(target=_Builder(budget), forbid_dtd=True)
    try:
        parser.feed(source)
        root: Element = parser.close()
    except DefusedXmlException:
        raise Refusal(
            "That XML has a DOCTYPE or entities, which are not allowed. Export it again."
        ) from None
    except (ParseError, LookupError, ValueError) as error:
        raise Refusal(f"That XML is damaged ({error}). Export it again.") from None
    return root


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
