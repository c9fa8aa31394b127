"""Peak memory and time of reading the costliest roster, map and book files.

Each is read in a new process that has loaded the whole bot. Words as arguments choose files.
"""

import pkgutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import cogs
from rules.book import read_book
from rules.core import Refusal, limits
from rules.rosters import read_roster
from rules.turf import read_map

MOST_MEGABYTES = 250
TIMES = 2  # the second finds what the first left behind
PACKED = limits.FILE_UNPACKED - 50_000
PLAIN = limits.FILE - 1000
WIDE = "🐀"  # one such character makes Python keep four bytes for each of a text's


def _files():
    """Each file's reader, and a function that makes it."""
    from rules.files.zips import unzip
    from tests.support.samples import SAMPLES, zipped

    def rosz(inside, attributes=""):
        root = f'<roster gameSystemName="Mordheim" {attributes}>{inside}</roster>'
        return zipped({"a.ros": root})

    def ods(rows):
        table = f"<r><body><spreadsheet><table>{rows}</table></spreadsheet></body></r>"
        return zipped({"content.xml": table})

    def xlsx(rows, part="xl/worksheets/sheet1.xml", before=b"</sheetData>"):
        parts = unzip(SAMPLES["xlsx"])
        return zipped(parts | {part: parts[part].replace(before, rows.encode() + before, 1)})

    def cell(text):
        return f'<row r="20"><c r="A20" t="inlineStr"><is><t>{text}</t></is></c></row>'

    def tags(count):
        return "".join(f"<n:a{number}/>" for number in range(count))

    long, namespace = WIDE + "x" * PACKED, f'xmlns:n="{"x" * 1_000_000}"'
    attributes = " ".join(f'n:a{number}=""' for number in range(2000))
    sparse = "".join(f'<row r="{n}"><c r="IV{n}"/></row>' for n in range(20, 20_000))
    grid = "\n".join(f"S{n}: " + ", ".join(f"S{(n + k) % 200}" for k in (1, 2, 9, 31, 77))
                     for n in range(200))  # fmt: skip
    rosters = {
        "zip bomb": lambda: zipped({"a.ros": bytes(200 * limits.MIB)}),
        "zip of 20,000 parts": lambda: zipped({str(n): "" for n in range(20_000)}),
        "rosz, one text": lambda: rosz(long),
        "rosz, one attribute": lambda: rosz("", f'name="{long}"'),
        "rosz, one tag": lambda: rosz(f"<{long[1:]}/>"),
        "rosz, lines": lambda: rosz(WIDE + "ab\r\n" * (PACKED // 4)),
        "rosz, character references": lambda: rosz("&#999;" * (PACKED // 6)),
        "rosz, elements": lambda: rosz(f"<a>{WIDE}{'x' * 55}</a>" * 299_000),
        "rosz, long names": lambda: rosz(
            "".join(f'<a é{"x" * 120}{n}=""/>' for n in range(149_000))
        ),
        "rosz, deep": lambda: rosz("<a>" * (PACKED // 3)),
        "rosz, tags in a long namespace": lambda: rosz(tags(2000), namespace),
        "rosz, attributes in a long namespace": lambda: rosz(f"<a {attributes}/>", namespace),
        "ods, one text": lambda: ods(f"<table-row><c><p>{long}</p></c></table-row>"),
        "ods, repeated": lambda: ods(
            '<table-row><c number-columns-repeated="999999"/></table-row>' * 99_000
        ),
        "xlsx, one text": lambda: xlsx(cell(long)),
        "xlsx, many texts": lambda: xlsx(cell(WIDE + "x" * 400) * 40_000),
        "xlsx, empty cells": lambda: xlsx(f"<row>{'<c/>' * 290_000}</row>"),
        "xlsx, many names": lambda: xlsx(
            "".join(f'<x xmlns:n="{n % 95:x>150}">{tags(950)}</x>' for n in range(300))
        ),
        "xlsx, sparse": lambda: xlsx(sparse + '<row r="1048576"><c r="XFD1048576"/></row>'),
        "xlsx, styles": lambda: xlsx("<xf/>" * 19_000, "xl/styles.xml", b"</cellXfs>"),
        "yaml, aliases": lambda: "warband: &a [x]\nheros: [" + "*a," * (PLAIN // 3) + "]",
        "yaml, deep": lambda: "warband: " + "[" * PLAIN,
        "yaml, lines": lambda: f"warband: {WIDE}\n" + "a: -\n" * (PLAIN // 5),
        "yaml, block": lambda: "warband: |\n" + " a\n" * (PLAIN // 3),
        "json, deep": lambda: "[" * PLAIN,
        "json, objects": lambda: '{"roster":{"forces":[' + '{"a":{}},' * 99_000 + "{}]}}",
        "csv, lines": lambda: f"name,kind\n{WIDE}" + ",\n" * (PLAIN // 2),
        "csv, cells": lambda: "name,kind\n" + "ab," * (PLAIN // 3),
    }
    maps = {
        "map, lines": lambda: "a:\n" * (PLAIN // 3),
        "map, neighbours": lambda: "a: " + "b," * (PLAIN // 2),
        "map, 200 streets and 1,000 links": lambda: grid,
    }
    words = '<c a="string" b="string"><p>Some words</p></c>'
    books = {
        "book, ods, full": lambda: ods(f"<table-row>{words * 5}</table-row>" * 25_000),
        "book, ods, one text": lambda: ods(f"<c><p>{long[:12_900_000]}</p></c>"),
        "book, ods, elements": lambda: ods(f"<a>{WIDE}{'x' * 15}</a>" * 649_000),
        "book, xlsx, attributes": lambda: xlsx(f'<a b="{WIDE}"/>' * 295_000),
        "book, csv, lines": lambda: f"table,roll\n{WIDE}" + ",\n" * (PLAIN // 2),
    }
    kinds = {"roster": rosters, "map": maps, "book": books}
    return {name: (kind, make) for kind, files in kinds.items() for name, make in files.items()}


def _read(kind, path):
    for name in ("bot.serve", *(f"cogs.{p.name}" for p in pkgutil.iter_modules(cogs.__path__))):
        import_module(name)
    data = Path(path).read_bytes()

    def answer(_):
        try:
            {"roster": read_roster, "map": read_map, "book": read_book}[kind](data)
        except Refusal as refusal:
            return refusal.message[:60]
        return "Read"

    start = time.process_time()
    with ThreadPoolExecutor(1) as pool:
        said, *_ = pool.map(answer, range(TIMES))
    seconds = (time.process_time() - start) / TIMES
    status = Path("/proc/self/status").read_text()
    megabytes = int(status.split("VmHWM:")[1].split()[0]) / 1024
    print(f"{megabytes:.0f} MB | {seconds:.2f} s | {said}")
    return megabytes > MOST_MEGABYTES


def main(words):
    missed = False
    with TemporaryDirectory() as folder:
        path = Path(folder, "file")
        for name, (kind, make) in _files().items():
            if not words or any(word in name for word in words):
                data = make()
                path.write_bytes(data.encode() if isinstance(data, str) else data)
                print(name, end=" | ", flush=True)
                command = [sys.executable, "-m", "benchmarks.files", "--read", kind, path]
                missed |= subprocess.run(command, check=False).returncode != 0
    return missed


if __name__ == "__main__":
    sys.exit(_read(*sys.argv[2:]) if sys.argv[1:2] == ["--read"] else main(sys.argv[1:]))
