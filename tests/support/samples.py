"""One made-up warband in every format, and the means to build spreadsheets and zips."""

import csv
import io
import json
import zipfile
from xml.etree.ElementTree import Element, SubElement, tostring
from xml.sax.saxutils import escape

import openpyxl

# Rating: 5+21, 5+8, a Warlock's 16+3, four of 5+2, and a large 20+0, making 106 with 8 models.
CSV = """\
name,kind,type,count,experience,large,equipment
Weiße Wölfe,warband,Middenheimers,,,,
,gold,,73,,,
,wyrdstone,,3,,,
Jürgen,hero,Captain,1,21,,"Hammer, Helmet"
Ilse,hero,Champion,1,8,,Sword
Mab,hired sword,Warlock,1,3,,Staff
Pack,henchmen,Swordsman,4,2,,"Sword, Shield"
Bär,henchmen,Bear,1,0,yes,
"""
ROWS = list(csv.reader(io.StringIO(CSV)))

TOOLHEIM = """\
warband: Weiße Wölfe (Middenheimers)
gc: 73
shards: 3
equipment:
heros:
  - hero: Jürgen (Captain) [21XP]
    stats: M4, WS4, BS4, S4(5), T3, W1, I4, A1, Ld8, Sv-
    weapons: Hammer
    armour: Helmet
    rules: Leader
  - hero: Ilse(Champion)[8XP]
    weapons: Sword
    armour:
  - hero: Mab (Warlock) [3XP]
    weapons: Staff
    hiredsword: true
henchmen:
  - group: Pack (4 Swordsman) [2XP]
    weapons: Sword
    armour: Shield
  - group: Bär (1 Bear) [0XP]
    rules: Large Target
"""

HERO = "a0fce0bc-02e0-a064-7a39-5b97ff8a9c94"
HENCHMEN = "f9b08d8e-4922-78d5-78ad-2047bff52dc8"
HIRED_SWORD = "71f7-5ee6-ab09-7fd9"


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", method) as archive:
        for name, part in parts.items():
            archive.writestr(zipfile.ZipInfo(name), part, method)
    return out.getvalue()


def separated(rows, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue()


def xlsx(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(out := io.BytesIO())
    return out.getvalue()


def ods(rows, more=""):
    """As LibreOffice writes it: with a run of empty cells and rows to the edge of the sheet."""

    def cell(text):
        value = f'o:value-type="float" o:value="{text}"' if text.isdigit() else ""
        return f"<t:table-cell {value}><x:p>{escape(text)}</x:p></t:table-cell>"

    rest = '<t:table-cell t:number-columns-repeated="16000"/></t:table-row>'
    body = "".join(f"<t:table-row>{''.join(map(cell, row))}{rest}" for row in rows)
    spaces = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for prefix, name in [("o", "office"), ("t", "table"), ("x", "text")]
    )
    content = (
        f'<o:document-content {spaces}><o:body><o:spreadsheet><t:table t:name="One">{body}{more}'
        f'<t:table-row t:number-rows-repeated="1048000">{rest}'
        "</t:table></o:spreadsheet></o:body></o:document-content>"
    )
    return zipped({"content.xml": content})


def pick(name, *selections, number=1, type="upgrade", category=None, rating=None, **more):
    """A selection of a BattleScribe roster."""
    return {
        "name": name,
        "number": number,
        "type": type,
        "selections": list(selections),
        "categories": [{"name": "Any", "entryId": category}] if category else [],
        "costs": [{"typeId": "wb-rating", "value": rating}] if rating else [],
        **more,
    }


def model(name, category, experience, *items, number=1, **more):
    """With New Recruit's numbers, which are multiplied by the parent's."""
    gear = [pick(item, number=number) for item in (*items, "DummyEntry")]
    points = experience * number
    own = [pick("Experience", number=points, rating=points)] if points else []
    own.append(pick("Starting Equipment (Heroes)", *gear, number=number))
    return pick(name, *own, number=number, type="model", category=category, **more)


def roster(*selections, hired=(), **attributes):
    return {
        "name": "Weiße Wölfe",
        "gameSystemId": "9481a749-7900-614b-1695-bdc2899069c1",
        "gameSystemName": "Mordheim",
        "forces": [
            {"catalogueName": "Middenheimers (1a)", "selections": list(selections)},
            {"catalogueName": "Hired Swords", "selections": list(hired)},
        ],
        **attributes,
    }


def profile(**stats):
    values = [{"name": name, "$text": str(value)} for name, value in stats.items()]
    return [{"name": "Any", "typeName": "Model", "characteristics": values}]


ROSTER = roster(
    pick("Stash", pick("Gold", number=73), pick("Wyrdstone", number=3)),
    model("Champion", HERO, 8, "Sword", customName="Ilse", profiles=profile(LD=7)),
    model("Captain", HERO, 21, "Hammer", "Helmet", customName="Jürgen", profiles=profile(LD=8)),
    pick(
        "Swordsmen",
        model("Swordsman", None, 2, "Sword", "Shield", number=4, rating=20),
        type="unit",
        category=HENCHMEN,
        customName="Pack",
    ),
    model("Bear", HENCHMEN, 0, customName="Bär", rating=20),
    hired=[model("Warlock", HIRED_SWORD, 3, "Staff", customName="Mab")],
)


def as_json(tree):
    return json.dumps({"roster": tree}, ensure_ascii=False, indent=1).encode()


def as_xml(tree):
    def fill(element, source):
        for key, value in source.items():
            if key == "$text":
                element.text = value
            elif isinstance(value, list):
                group = SubElement(element, key)
                for child in value:
                    fill(SubElement(group, key.replace("ies", "y").removesuffix("s")), child)
            else:
                element.set(key, str(value))
        return element

    root = Element("roster", xmlns="http://www.battlescribe.net/schema/rosterSchema")
    return tostring(fill(root, tree), "utf-8", xml_declaration=True)


SAMPLES = {
    "csv": CSV.encode(),
    "tsv": separated(ROWS, "\t").encode(),
    "xlsx": xlsx(ROWS),
    "ods": ods(ROWS),
    "yml": TOOLHEIM.encode(),
    "ros": as_xml(ROSTER),
    "rosz": zipped({"Wolves.ros": as_xml(ROSTER)}),
    "json": as_json(ROSTER),
}
