"""Documents that follow from the others, and so are stored with an action but not logged."""

from collections.abc import Mapping

from rules.core.document import Key, Stored
from rules.core.draft import Draft
from rules.core.hook import Hook
from rules.core.log import Entry

Changes = Mapping[Key, tuple[Stored | None, Stored | None]]

before_storing: Hook[[Draft, Entry, Changes, dict[Key, Stored | None]]] = Hook()
"""A rule has made these changes. A listener adds what it derives to the documents to store."""
