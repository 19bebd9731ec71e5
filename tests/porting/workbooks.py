"""The least that makes a workbook, written by hand."""

from pathlib import Path
from xml.sax.saxutils import escape

from tests.sessions.samples import zipped

SAMPLES = sorted((Path(__file__).parent / "sheets").iterdir())
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006/relationships"
OPEN_DOCUMENT = "urn:oasis:names:tc:opendocument:xmlns"


def sample(name):
    return next(path for path in SAMPLES if path.stem == name).read_bytes()


def xlsx(stray="", **sheets):
    """Each sheet is given as CSV. `stray` is the address of one more cell."""

    def row(number, line):
        cells = (
            f'<c r="{chr(65 + at)}{number}" t="inlineStr"><is><t>{escape(cell)}</t></is></c>'
            for at, cell in enumerate(line.split(","))
        )
        return f'<row r="{number}">{"".join(cells)}</row>'

    files, listed, related = {}, "", ""
    for at, (name, text) in enumerate(sheets.items(), 1):
        rows = "".join(row(*each) for each in enumerate(text.splitlines(), 1))
        rows += stray and f'<row><c r="{stray}"><v>1</v></c></row>'
        files[f"xl/{at}.xml"] = (
            f'<worksheet xmlns="{MAIN}"><sheetData>{rows}</sheetData></worksheet>'
        )
        listed += f'<sheet name="{name}" sheetId="{at}" r:id="r{at}"/>'
        related += f'<Relationship Id="r{at}" Type="{RELATIONS}/worksheet" Target="{at}.xml"/>'
    book = f'<Relationship Id="r" Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/>'
    files["_rels/.rels"] = f'<Relationships xmlns="{PACKAGE}">{book}</Relationships>'
    files["xl/_rels/workbook.xml.rels"] = (
        f'<Relationships xmlns="{PACKAGE}">{related}</Relationships>'
    )
    files["xl/workbook.xml"] = (
        f'<workbook xmlns="{MAIN}" xmlns:r="{RELATIONS}"><sheets>{listed}</sheets></workbook>'
    )
    return zipped(files)


def ods(text):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(
        f"<table:table-row>{''.join(map(cell.format, line.split(',')))}</table:table-row>"
        for line in text.splitlines()
    )
    spaces = " ".join(f'xmlns:{x}="{OPEN_DOCUMENT}:{x}:1.0"' for x in ("office", "table", "text"))
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="XP">{rows}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped(
        {"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content}
    )
