"""Whatever is written is also connected: listeners, rules, cards and families."""

import ast
import shutil
import subprocess
import sys
from pathlib import Path

import grimp

from rules import battle, postbattle, warband
from rules.core import Command
from rules.core.dispatch import has_rule
from rules.core.packages import load_packages
from rules.families import GAMES, REGISTERED

ROOT = Path(__file__).parents[1]

# Who has listened since release 1.1, in order. Others may come between them.
HEARD = {
    warband.before_trading: "ambush",
    warband.before_joining: "postbattle",
    warband.roster_changed: "postbattle turf",
    warband.renamed: "postbattle",
    warband.may_retire: "battle raid",
    warband.before_retiring: "postbattle postbattle chapter ambush turf",
    battle.on_briefing: "ambush treasure turf",
    battle.before_begin: "turf",
    battle.on_begin: "ambush",
    battle.on_report: "treasure turf",
    battle.on_confirm: "ambush treasure turf",
    battle.on_cancel: "ambush treasure turf",
    postbattle.injuries_settled: "turf",
    postbattle.leader_lost: "turf",
    postbattle.before_promotion: "turf",
}


def test_the_hooks_are_heard_in_their_order():
    for hook, expected in HEARD.items():
        heard = iter(listener.__module__.split(".")[1] for listener in hook._listeners)
        assert all(name in heard for name in expected.split()), expected


def uncalled(sources):
    """The undecorated functions that act on a draft or a fight, and that no source uses."""
    defined, used = set(), set()
    for module, source in sources.items():
        tree = ast.parse(source)
        defined |= {(module, node.name) for node in tree.body if acts_on_a_draft(node)}
        imported = {
            alias.asname or alias.name: (node.module, alias.name)
            for node in tree.body
            if isinstance(node, ast.ImportFrom)
            for alias in node.names
        }
        used |= set(imported.values())
        for node in ast.walk(tree):
            match node:
                case ast.Name(name):
                    used.add((module, name))
                case ast.Attribute(ast.Name(owner), name) if owner in imported:
                    used.add((".".join(imported[owner]), name))
    return defined - used


def acts_on_a_draft(node):
    match node:
        case ast.FunctionDef(args=arguments, decorator_list=[], returns=ast.Constant(None)):
            first = [ast.unparse(each.annotation) for each in arguments.args[:1]]
            return first in (["Draft"], ["Scene"])
    return False


def test_no_listener_is_left_out_of_its_family():
    files = [*ROOT.glob("rules/**/*.py"), *ROOT.glob("bot/*.py")]
    sources = {
        ".".join(file.relative_to(ROOT).with_suffix("").parts): file.read_text("utf-8")
        for file in files
    }
    sources["rules.duel.bets"] = "def brief(draft: Draft, battle: Battle) -> None: ..."
    sources["rules.duel.seconds"] = "def line_up(scene: Scene) -> None: ..."
    assert uncalled(sources) == {("rules.duel.bets", "brief"), ("rules.duel.seconds", "line_up")}


def test_every_family_is_registered():
    declared = [name for name, each in load_packages("rules").items() if hasattr(each, "FAMILY")]
    assert declared == sorted(REGISTERED)


def test_every_command_has_a_rule():
    ours = [kind for kind in Command.registry.values() if kind.__module__.startswith("rules.")]
    assert ours and [kind for kind in ours if not has_rule(kind)] == []


def test_only_a_familys_own_folders_import_it():
    graph = grimp.build_graph("rules", "cogs", cache_dir=None)
    for name in GAMES:
        own = {module for module in graph.modules if module.split(".")[1:2] == [name]}
        importers = set().union(*map(graph.find_modules_that_directly_import, own))
        assert importers and importers <= own, name


def test_a_sixth_family_needs_one_line_outside_its_folders(tmp_path):
    for folder in ("bot", "cogs", "rules", "migrations", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    shutil.copytree(ROOT / "tests/sixth_family", tmp_path, dirs_exist_ok=True)
    register = tmp_path / "rules/families.py"
    register.write_text(register.read_text().replace('    "mission",', '    "mission", "duel",'))

    pytest = [sys.executable, "-m", "pytest", "-q", "tests/rules/duel/play.py"]
    run = subprocess.run(pytest, cwd=tmp_path, capture_output=True, text=True)

    assert run.returncode == 0, run.stdout + run.stderr


def test_heavy_libraries_are_not_loaded_at_the_start():
    program = "import sys, bot.cli; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert "cogs.turf.picture" in loaded
    assert not loaded & {"PIL", "rapidfuzz", "networkx", "openpyxl", "bs4", "jinja2", "simcord"}


def test_nothing_is_imported_only_for_its_side_effect():
    unused = ["check", "--select=F401", "--ignore-noqa", "--no-cache", "bot", "cogs", "rules"]
    run = subprocess.run([sys.executable, "-m", "ruff", *unused], cwd=ROOT, capture_output=True)
    assert run.returncode == 0, run.stdout + run.stderr
