"""Writes lines of cells as each kind of file that designers keep, without any of the product's code."""

import csv
import subprocess
import zipfile
from xml.sax.saxutils import escape, quoteattr

import openpyxl

_SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
)


def write_csv(path, lines, separator=",", encoding="utf-8"):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator).writerows(lines)


def write_xlsx(path, sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, lines in sheets.items():
        sheet = book.create_sheet(title)
        for line in lines:
            sheet.append([None if cell == "" else cell for cell in line])
    book.save(path)


def write_ods(path, sheets):
    """A cell in bytes is written as it is."""

    def cell(value):
        if isinstance(value, bytes):
            return value.decode()
        kind = f'"float" office:value="{value}"' if isinstance(value, int | float) else '"string"'
        lines = "".join(f"<text:p>{escape(line)}</text:p>" for line in str(value).splitlines())
        return f"<table:table-cell office:value-type={kind}>{lines}</table:table-cell>"

    def table(title, lines):
        rows = "".join(f"<table:table-row>{''.join(map(cell, line))}</table:table-row>" for line in lines)
        blank = '<table:table-row table:number-rows-repeated="1048000"><table:table-cell/></table:table-row>'
        return f"<table:table table:name={quoteattr(title)}>{rows}{blank}</table:table>"

    body = f"<office:body><office:spreadsheet>{''.join(map(table, sheets, sheets.values()))}</office:spreadsheet>"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml", f"<office:document-content {_SPACES}>{body}</office:body></office:document-content>"
        )


def saved_by_libreoffice(paths, kind, folder):
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    line = ["soffice", profile, "--headless", "--convert-to", kind, "--outdir", folder, *paths]
    subprocess.run(line, check=True, capture_output=True, timeout=300)
    return [folder / f"{path.stem}.{kind}" for path in paths]
