import csv
import io
import struct
import tracemalloc
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core import Refusal
from rules.core.limits import MIB
from rules.files import NoHeader, decode, read_table, write_csv
from rules.files.formulas import unguarded
from rules.files.trees import read_json, read_xml, read_yaml
from rules.files.zips import unzip
from tests.support.samples import ods, separated, xlsx, zipped

COLUMNS = {"street": (), "adjacent": ("neighbours",)}
ROWS = [["Our map"], [], [" NEIGHBOURS", "Street "], ["Tor; Gasse, alt", "Straße"], [], ["", "7"]]


def read(data):
    table = read_table(data.encode() if isinstance(data, str) else data, COLUMNS, list(COLUMNS))
    return [(record.line, record["street"], record["adjacent"]) for record in table.records]


@pytest.mark.parametrize("word", ["ä", "ß", "Bär", "Straße", "Maß,Käse", "Gunther’s", "é", "€5"])
def test_short_windows_text_is_read_right_and_never_silently(word):
    text, [note] = decode(word.encode("cp1252"))
    assert text == word and "Windows-1252" in note


@given(st.text(st.characters(exclude_categories=["C", "Z"]), min_size=1))
def test_unicode_is_never_taken_for_anything_else(text):
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert decode(text.encode(encoding)) == (text, [])


@pytest.mark.parametrize(
    "data", [b"", b" \r\n", b"\x89PNG\r\n\x1a\n\0\0", "ab".encode("utf-16-le")]
)
def test_what_is_not_text_is_refused(data):
    with pytest.raises(Refusal, match=r"empty|not text"):
        decode(data)


@pytest.mark.parametrize(
    "data",
    [
        *(separated(ROWS, separator) for separator in ",;\t|"),
        *(separated(ROWS).encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        separated(ROWS).replace("\r\n", "\r"),
        xlsx([["A cover sheet"]], ROWS),
        ods(ROWS),
    ],
    ids=lambda _: "",
)
def test_every_kind_of_table_gives_the_same_numbered_rows(data):
    assert read(data) == [(4, "Straße", "Tor; Gasse, alt"), (6, "7", "")]


def test_a_cell_of_several_lines_keeps_the_line_numbers_true():
    assert read('street,adjacent\nA,"B\nC"\nD,E') == [(2, "A", "B\nC"), (4, "D", "E")]


def test_a_formula_that_was_never_calculated_does_not_pass_for_empty():
    assert read(xlsx([["street", "adjacent"], ["A", "=1+1"]])) == [(2, "A", "=1+1")]


def edited(data, *replacements):
    parts = unzip(data)
    for old, new in replacements:
        assert any(old in part for part in parts.values())
        parts = {name: part.replace(old, new) for name, part in parts.items()}
    return zipped(parts)


def test_nor_does_a_placeholder_pass_for_its_result():
    book = xlsx([["street", "adjacent"], ["A", "=1+1"]])
    assert read(edited(book, (b"<v />", b"<v>0</v>"))) == [(2, "A", "=1+1")]
    assert read(edited(book, (b"<v />", b"<v>2</v>"))) == [(2, "A", "2")]
    row = '<t:table-row><t:table-cell t:formula="of:=1+1"/></t:table-row>'
    assert read(ods([["street", "adjacent"]], row)) == [(2, "=1+1", "")]


@pytest.mark.parametrize(
    ("place", "words"), [(b"A20001", "Line 20001 is too far down"), (b"IW2", "Line 2 is too wide")]
)
def test_a_cell_out_of_reach_is_not_passed_over(place, words):
    with pytest.raises(Refusal, match=words):
        read(edited(xlsx([["street", "adjacent"], ["A"]]), (b'r="A2"', b'r="%b"' % place)))


def test_merged_cells_are_pointed_out():
    rows = [["street", "adjacent"], ["A", "C"], ["B"]]
    merge = b'</sheetData><mergeCells><mergeCell ref="B2:B3"/></mergeCells>'
    for data in (
        edited(xlsx(rows), (b"</sheetData>", merge)),
        edited(ods(rows), (b"><x:p>C<", b't:number-rows-spanned="2"><x:p>C<')),
    ):
        assert read_table(data, COLUMNS, ["street"]).notes == [
            "A merged cell counts only for its first row. See line 2."
        ]


def test_a_hidden_sheet_is_not_preferred():
    book = xlsx(*([["street", "adjacent"], [name]] for name in ("Old", "New")))
    hidden = edited(book, (b'sheetId="1" state="visible"', b'sheetId="1" state="hidden"'))
    assert read(hidden) == [(2, "New", "")]


def test_a_hidden_sheet_of_an_ods_file_is_not_preferred():
    def sheet(name):
        rows = "".join(f"<table-row><c><p>{cell}</p></c></table-row>" for cell in ("street", name))
        return f'<table name="{name}" style-name="{name}">{rows}</table>'

    style = '<style name="Old"><table-properties display="false"/></style>'
    body = f"<body><spreadsheet>{sheet('Old')}{sheet('New')}</spreadsheet></body>"
    data = zipped({"content.xml": f"<d><automatic-styles>{style}</automatic-styles>{body}</d>"})
    assert read_table(data, COLUMNS, ["street"]).records[0]["street"] == "New"


def test_a_calculated_number_is_read_as_the_spreadsheet_shows_it():
    book = xlsx([["street", "adjacent"], ["A", "7"]])
    assert read(edited(book, (b"<v>7<", b"<v>110.00000000000001<"))) == [(2, "A", "110")]


def test_what_is_left_out_is_noted():
    sheet = [["street", "colour", "adjacent"]]
    assert read_table(xlsx(sheet, sheet), COLUMNS, ["street"]).notes == [
        "Columns left out: colour.",
        "Only the sheet “Sheet” was read, not Sheet1.",
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('street,adjacent\n"A,B\nC,"D; E"', "Line 2 has a quotation mark"),
        ('street,adjacent\nA,B\nC,"D', "Line 3 has a quotation mark"),
        ("street,adjacent,Neighbours\nA,B,C", "Line 1: “adjacent” and “Neighbours” both"),
        ("street,adjacent\nA,B\nadjacent,street", "Line 3 starts a second table"),
    ],
)
def test_an_ambiguous_table_is_refused_with_its_line(text, words):
    with pytest.raises(Refusal, match=words):
        read(text)


def test_the_missing_column_is_named():
    with pytest.raises(NoHeader, match="Missing: “adjacent”"):
        read("street;colour\nA;red")


def test_no_written_text_can_become_a_formula():
    names = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "a;=1", "'=1"]
    written = write_csv([[name, -3] for name in names]).decode("utf-8-sig")
    for separator in ",;\t":
        rows = csv.reader(io.StringIO(written), delimiter=separator)
        assert not [
            cell
            for row in rows
            for cell in row
            if cell.strip()[:1] in list("=+-@") and cell != "-3"
        ]
    assert written.count(",-3\r\n") == len(names)


@given(st.text("'\"=+-@; \ta", min_size=1))
def test_the_guard_against_formulas_comes_off_again(text):
    [[cell]] = csv.reader(io.StringIO(write_csv([[text]]).decode("utf-8-sig")))
    assert unguarded(cell) == text


def understated(size):
    data = bytearray(zipped({"a": bytes(size)}))
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, 100)
    return bytes(data)


FULL_ROWS = (
    '<t:table-row t:number-rows-repeated="999999999">'
    "<t:table-cell><x:p>x</x:p></t:table-cell></t:table-row>"
)
FULL_COLUMNS = (
    '<t:table-row><t:table-cell t:number-columns-repeated="999999999">'
    "<x:p>x</x:p></t:table-cell></t:table-row>"
)
TOO_MUCH = {
    "oversize": (read, lambda: bytes(2 * MIB + 1), "2 MiB"),
    "zip bomb": (unzip, lambda: zipped({"a": bytes(21 * MIB)}), "20 MiB unpacked"),
    "understated size": (unzip, lambda: understated(21 * MIB), "damaged"),
    "bzip2": (unzip, lambda: zipped({"a": b"a"}, zipfile.ZIP_BZIP2), "unusual"),
    "entity": (read_xml, lambda: '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "entities"),
    "entity in xlsx": (
        read,
        lambda: zipped({"[Content_Types].xml": "<!DOCTYPE a []><a/>"}),
        "entities",
    ),
    "deep xml": (read_xml, lambda: "<a>" * 100_000, "64 levels"),
    "attributes": (read_xml, lambda: "<a " + 'b="" ' * 400_000, "too much"),
    "namespace": (read_xml, lambda: f'<a xmlns:n="{"x" * 151}"><n:b/></a>', "150 characters"),
    "names": (read_xml, lambda: "<a>" + "".join(f"<b{n}/>" for n in range(1000)), "1000 names"),
    "deep json": (read_json, lambda: "[" * 100_000, "64 levels"),
    "deep yaml": (read_yaml, lambda: "- " * 100_000, "64 levels"),
    "alias": (read_yaml, lambda: "a: &a [1]\nb: [*a, *a]", "Line 2 has a YAML alias"),
    "repeated rows": (read, lambda: ods([], FULL_ROWS), "2000 rows"),
    "repeated text": (
        read,
        lambda: ods([], FULL_ROWS.replace(">x<", f">{'x' * 9000}<")),
        "characters",
    ),
    "repeated columns": (read, lambda: ods([], FULL_COLUMNS), "256 columns"),
}


@pytest.mark.parametrize("case", TOO_MUCH)
def test_too_much_is_refused_in_little_memory(case):
    reader, make, words = TOO_MUCH[case]
    data = make()
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match=words):
            reader(data)
        assert tracemalloc.get_traced_memory()[1] < 5 * MIB
    finally:
        tracemalloc.stop()


def test_nesting_is_allowed_up_to_the_limit_and_brackets_in_text_do_not_count():
    assert read_json("[" * 64 + '"[[\\"["' + "]" * 64)
    with pytest.raises(Refusal):
        read_json("[" * 65 + "]" * 65)


def test_xml_is_refused_for_too_much_text_and_for_one_long_tag():
    with pytest.raises(Refusal, match="8,000,000 characters"):
        read_xml(b"<a>%s</a>" % (b"x" * 8_000_000))
    with pytest.raises(Refusal, match="a tag is over 1 MiB"):
        read_xml(b'<a b="%s"/>' % (b"x" * 2 * MIB))
