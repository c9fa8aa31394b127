"""Tables as data: the one table type, the grammar of its effects, and the rulebook's tables.

Fetch a table with `table_called`. `rules.postbattle.interpreter` applies a row to a warband.
"""

from rules.core.amount import Amount
from rules.effects.grammar import parse_effects, written
from rules.effects.model import Chance, Change, Do, Effect, Either, Gain, If, Leader, Verb
from rules.effects.rulebook import rulebook_tables, table_called
from rules.effects.table import Line, Row, Table, read_table

__all__ = [
    "Amount", "Chance", "Change", "Do", "Effect", "Either", "Gain", "If", "Leader", "Line", "Row",
    "Table", "Verb", "parse_effects", "read_table", "rulebook_tables", "table_called", "written",
]  # fmt: skip
