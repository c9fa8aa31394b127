"""Tests and benchmarks that were written for release 1.1 find the helpers that they import."""

import json
from pathlib import Path

NAMES = Path(__file__).parents[1] / "fixtures" / "release-1.1-helpers.json"


def test_the_helpers_of_tests_and_benchmarks_are_where_they_were():
    for module, names in json.loads(NAMES.read_bytes()).items():
        found = __import__(module, fromlist=names)  # as `from module import names` does
        assert [name for name in names if not hasattr(found, name)] == [], module
