# Writes the workbooks of corners/xlsx.md, whose XML no library would. To make them again: python3 odd_xlsx.py
import io
import struct
import zipfile
from pathlib import Path

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
STRICT = "http://purl.oclc.org/ooxml/spreadsheetml/main"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml."


def workbook(sheets, hidden=(), formats=(), texts=(), main=MAIN, packing=zipfile.ZIP_DEFLATED):
    parts = {}
    for n, rows in enumerate(sheets.values(), 1):
        declared = '<!DOCTYPE worksheet [<!ENTITY nine "9">]>' if "&nine;" in rows else ""
        sheet = f'{declared}<worksheet xmlns="{main}"><sheetData>{rows}</sheetData></worksheet>'
        parts[f"worksheets/sheet{n}.xml"] = "worksheet", sheet
    if formats:
        styles = "".join(f'<xf numFmtId="{number}"/>' for number in formats)
        parts["styles.xml"] = "styles", f'<styleSheet xmlns="{main}"><cellXfs>{styles}</cellXfs></styleSheet>'
    if texts:
        shared = "".join(f"<si><t>{each}</t></si>" for each in texts)
        parts["sharedStrings.xml"] = "sharedStrings", f'<sst xmlns="{main}">{shared}</sst>'
    listed = "".join(
        f'<sheet name="{name}" sheetId="{n}" state="{"hidden" if name in hidden else "visible"}" r:id="r{n}"/>'
        for n, name in enumerate(sheets, 1))
    links = "".join(f'<Relationship Id="r{n}" Type="{LINKS}/{kind}" Target="{name}"/>'
                    for n, (name, (kind, _)) in enumerate(parts.items(), 1))
    parts["workbook.xml"] = "sheet.main", f'<workbook xmlns="{main}" xmlns:r="{LINKS}"><sheets>{listed}</sheets></workbook>'
    types = "".join(f'<Override PartName="/xl/{name}" ContentType="{TYPE}{kind}+xml"/>' for name, (kind, _) in parts.items())
    files = {"xl/" + name: xml for name, (_, xml) in parts.items()} | {
        "[Content_Types].xml": f'<Types xmlns="{PACKAGE}/content-types">{types}</Types>',
        "xl/_rels/workbook.xml.rels": f'<Relationships xmlns="{PACKAGE}/relationships">{links}</Relationships>',
        "_rels/.rels": f'<Relationships xmlns="{PACKAGE}/relationships">'
                       f'<Relationship Id="r1" Type="{LINKS}/officeDocument" Target="xl/workbook.xml"/></Relationships>',
    }
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, xml in files.items():
            archive.writestr(zipfile.ZipInfo(name), xml, packing)
    return out.getvalue()


def rows(*lines):
    """Neither the rows nor their cells state where they are."""
    return "".join("<row>" + "".join(map(cell, line)) + "</row>" for line in lines)


def cell(value):
    if isinstance(value, int):
        return f"<c><v>{value}</v></c>"
    return value if value.startswith("<") else f'<c t="inlineStr"><is><t>{value}</t></is></c>'


ids = [0, 46, 26, 27, 31, 32, 33, 34, 36, 50, 58, 59]


def shown(number, format_id):
    return f'<c s="{ids.index(format_id)}"><v>{number}</v></c>'


boats = rows(["boat"], ["Tern"])
unknown = '<c t="x"><v>1</v></c>'
odd = {
    "Notes": rows(["note"], ["hidden"]),
    "Boats": rows(["boat", "feet", "<c/>"], ['<c t="s"><v>0</v></c>', 28, "<c/>"], ["<c/>", "<c/>"],
                  ['<c t="str"><f>""</f><v></v></c>', 31], ['<c><f>""</f><v></v></c>', 19]),
    "Formats": rows(["id", "whole", "part"], *([n, shown(45000, n), shown(0.75, n)] for n in ids[2:])),
    "Spans": rows(["span"], [shown(3652425, 46)], [shown(3652426, 46)]),
    "Whole": rows(["feet"], ["<c><v>28.0</v></c>"], ["<c><v>3.1E1</v></c>"]),
    "Entity": rows(['<c t="s"><v>&nine;</v></c>']),
    "First": rows([unknown]),
    "Third": rows(["boat"], ["Tern"], [unknown]),
}
Path("odd.xlsx").write_bytes(workbook(odd, hidden=["Notes"], formats=ids, texts=["Tern"]))
Path("unstyled.xlsx").write_bytes(workbook({"Boats": rows(["boat", "feet"], ["Tern", 28])}, packing=zipfile.ZIP_STORED))
Path("hidden.xlsx").write_bytes(workbook({"Boats": boats}, hidden=["Boats"]))
Path("strict.xlsx").write_bytes(workbook({"Boats": boats}, main=STRICT))
Path("textless.xlsx").write_bytes(
    workbook({"Boats": rows(['<c t="s"><v>0</v></c>'], ['<c t="s"><v>1</v></c>'])}, texts=["boat"]))

# The index overstates the first part, so that the parts come to this many bytes.
for name, total in {"full.xlsx": 2_000_000_000, "vast.xlsx": 2_000_000_001}.items():
    data = bytearray(workbook({"Boats": boats}))
    others = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()[1:])
    struct.pack_into("<I", data, data.index(b"PK\1\2") + 24, total - others)
    Path(name).write_bytes(data)
