"""Describes everything that people and programs can call, and compares two such descriptions.

A surface maps each name, such as `slash /raid search` or `python rules.core:Draft.find`, to its
arguments. A release records its own, once: `python -m tests.support.surface > <fixture>`.
"""

import ast
import asyncio
import inspect
import json
import pkgutil
from enum import Enum
from importlib import import_module
from math import inf, nextafter
from pathlib import Path

import typer
from discord import app_commands
from pydantic import BaseModel

from bot.cli import app
from bot.client import Cometfall
from bot.settings import Settings
from rules.core import Command, Document, Event
from rules.core.house_rules import HouseRules

PACKAGES = ("bot", "cogs", "rules")
LOWER_BOUNDS = ("minimum", "min_value", "minLength", "min_length", "minItems")
UPPER_BOUNDS = ("maximum", "max_value", "maxLength", "max_length", "maxItems")
EXCLUSIVE_BOUNDS = (("exclusiveMinimum", "minimum", 1), ("exclusiveMaximum", "maximum", -1))


def surface(bot, python_names):
    """The surface of a bot whose cogs are loaded, and of the given `module:name`s."""
    return {
        **dict(_slash_commands(bot.tree)),
        **{f"route {name}": {} for name in bot.desk.routes},
        **dict(_tagged_models()),
        **dict(_house_rules()),
        **{
            f"setting {_variable(name, field)}": {"value": {"default": str(field.default)}}
            for name, field in Settings.model_fields.items()
        },
        **dict(_flags(typer.main.get_command(app), "cometfall")),
        **{key: found for name in python_names for key, found in _python(name)},
    }


def breaks(then, now):
    """Every way in which a caller of the surface `then` could fail on `now`."""
    for name, old in then.items():
        if name not in now:
            yield f"{name} is gone"
            continue
        new = now[name]
        for argument in old.keys() - new.keys():
            yield f"{name} lost {argument}"
        for argument, described in new.items():
            if described.get("required") and not old.get(argument, {}).get("required"):
                yield f"{name} needs {argument}"
            if argument in old:
                yield from (
                    f"{name}: {argument} {how}" for how in _narrowed(old[argument], described)
                )


def _narrowed(old, new):
    if lost := set(old.get("types", ())) - set(new.get("types", ())):
        yield f"no longer takes {sorted(lost)}"
    if "choices" in new and ("choices" not in old or set(old["choices"]) - set(new["choices"])):
        yield "has fewer choices"
    if "least" in new and new["least"] > old.get("least", -inf):
        yield "has a higher minimum"
    if "most" in new and new["most"] < old.get("most", inf):
        yield "has a lower maximum"
    for fixed in ("position", "default", "named"):
        if fixed in old and new.get(fixed) != old[fixed]:
            yield f"changed its {fixed}"


def _argument(required=False, **facts):
    known = {name: fact for name, fact in facts.items() if fact not in (None, [])}
    return known | ({"required": True} if required else {})


def _bounds(schemas):
    schemas = [*schemas, *map(_inclusive, schemas)]
    return {
        side: next((each[key] for each in schemas for key in keys if key in each), None)
        for side, keys in (("least", LOWER_BOUNDS), ("most", UPPER_BOUNDS))
    }


def _inclusive(schema):
    """`gt` and `lt`, as the last values that they let through."""
    is_whole = schema.get("type") == "integer"
    return {
        bound: schema[key] + way if is_whole else nextafter(schema[key], way * inf)
        for key, bound, way in EXCLUSIVE_BOUNDS
        if key in schema
    }


def _choices(schema):
    return [schema["const"]] if "const" in schema else schema.get("enum", [])


def _slash_commands(tree):
    for command in tree.walk_commands():
        if not isinstance(command, app_commands.Command):
            continue
        options = {
            option["name"]: _argument(
                option.get("required"),
                types=[option["type"]],
                choices=[choice["value"] for choice in option.get("choices", ())],
                **_bounds([option]),
            )
            for option in command.to_dict(tree)["options"]
        }
        yield f"slash /{command.qualified_name}", options
        contexts = (command.root_parent or command).allowed_contexts
        if contexts and contexts.dm_channel:
            yield f"dm /{command.qualified_name}", {}


def _tagged_models():
    """Buttons carry commands; databases and exports hold documents and events."""
    for tag, command in Command.registry.items():
        if _is_ours(command):
            yield f"button {tag}", _fields(command)
    for base in (Document, Event):
        for tag, model in base.registry.items():
            fields = model.model_fields.items()
            yield (
                f"{base.__name__.lower()} {tag}",
                {name: _argument(field.is_required()) for name, field in fields},
            )


def _fields(model):
    schema = model.model_json_schema()
    fields = {}
    for name, field in schema["properties"].items():
        forms = [
            schema["$defs"][form["$ref"].rpartition("/")[2]] if "$ref" in form else form
            for form in field.get("anyOf", [field])
        ]
        fields[name] = _argument(
            name in schema.get("required", ()),
            types=sorted({form["type"] for form in forms if "type" in form}),
            choices=[choice for form in forms for choice in _choices(form)],
            # A button leaves out what is the default, so that must keep its meaning.
            default=field.get("default"),
            **_bounds(forms),
        )
    return fields


def _house_rules():
    rules = HouseRules()
    for rule in rules.listing():
        section, name = rule.name.split(".")
        yield f"rule {rule.name}", {"value": _fields(type(getattr(rules, section)))[name]}


def _variable(name, field):
    """The name by which the environment gives a setting."""
    return field.validation_alias or Settings.model_config["env_prefix"] + name


def _flags(command, name):
    parameters = [
        (flag, each) for each in command.params for flag in each.opts + each.secondary_opts
    ]
    yield f"program {name}", {flag: _argument(each.required) for flag, each in parameters}
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from _flags(subcommand, f"{name} {word}")


def _python(name):
    module, _, attribute = name.partition(":")
    try:
        thing = pkgutil.resolve_name(name)
    except AttributeError:
        thing = _submodule(f"{module}.{attribute}")
    except ModuleNotFoundError:
        thing = _GONE
    if thing is _GONE:
        return
    yield f"python {name}", _parameters(thing)
    if _is_ours(thing) and inspect.isclass(thing):
        for member in _members(thing):
            yield f"python {name}.{member}", _parameters(getattr(thing, member))


_GONE = object()


def _submodule(name):
    try:
        return import_module(name)
    except ModuleNotFoundError:
        return _GONE


def _is_ours(thing):
    return str(getattr(thing, "__module__", "")).partition(".")[0] in PACKAGES


def _members(kind):
    if issubclass(kind, Enum):
        yield from kind.__members__
    for base in filter(_is_ours, kind.__mro__):
        yield from (name for name in vars(base) if not name.startswith(("_", "model_")))


def _parameters(thing):
    if not _is_ours(thing) or not (inspect.isclass(thing) or inspect.isroutine(thing)):
        return {}
    if inspect.isclass(thing) and issubclass(thing, BaseModel):
        fields = {name: _argument(each.is_required()) for name, each in thing.model_fields.items()}
        # It also takes each group that a family declares, and a new one holds exactly those.
        return fields | {name: {} for name in (thing().model_extra if thing is HouseRules else ())}
    if inspect.isclass(thing) and issubclass(thing, Enum):
        return {}
    try:
        parameters = inspect.signature(thing).parameters.values()
    except ValueError:  # a subclass of a built-in type, with no constructor of its own
        return {}
    starred = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}
    return {
        starred.get(each.kind, each.name): _argument(
            each.default is each.empty and each.kind not in starred,
            position=position if each.kind <= each.POSITIONAL_OR_KEYWORD else None,
            named=each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY) or None,
        )
        for position, each in enumerate(parameters)
    }


def promised_python_names(root):
    """The names that the packages export, and those that the tests and benchmarks import."""
    for package in PACKAGES:
        for path in (root / package).rglob("__init__.py"):
            module = import_module(".".join(path.parent.relative_to(root).parts))
            defined = [
                name
                for name, thing in vars(module).items()
                if getattr(thing, "__module__", None) == module.__name__ and name[0] != "_"
            ]
            yield from (f"{module.__name__}:{name}" for name in getattr(module, "__all__", defined))
    for path in [*(root / "tests").rglob("*.py"), *(root / "benchmarks").rglob("*.py")]:
        if path.name == Path(__file__).name:
            continue
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module.partition(".")[0] in PACKAGES:
                yield from (f"{node.module}:{each.name}" for each in node.names)


if __name__ == "__main__":
    bot = Cometfall(Path("never-opened.db"))
    asyncio.run(bot.load_cogs())
    recorded = surface(bot, set(promised_python_names(Path.cwd())))
    lines = [f"{json.dumps(name)}: {json.dumps(recorded[name])}" for name in sorted(recorded)]
    print("{\n" + ",\n".join(lines) + "\n}")
