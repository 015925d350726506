import io

import openpyxl
import pandas as pd

from reports import cell_formats

TABLE = pd.DataFrame(
    {
        "name": pd.Categorical(["=1+1", ' <a> & "b", ñ', None, "=1+1", "c"]),
        "gaps": pd.array([1, None, -3, 4, 5], "Int32"),
        "share": [0.1, 1 / 3, float("nan"), 1e-20, 1.0],
        "kept": [True, False, True, True, False],
    }
)
ROWS = [
    ("=1+1", 1, 0.1, True),
    (' <a> & "b", ñ', None, 1 / 3, False),
    (None, -3, None, True),
    ("=1+1", 4, 1e-20, True),
    ("c", 5, 1.0, False),
]


def test_a_workbook_reads_back_and_a_long_table_goes_on_in_further_sheets(monkeypatch):
    monkeypatch.setattr(cell_formats, "SHEET_ROWS", 3)
    tables = {"seats": iter([TABLE[:2], TABLE[2:]]), "empty": iter([TABLE[:0]])}
    book = openpyxl.load_workbook(io.BytesIO(b"".join(cell_formats.as_workbook(tables))))
    assert {sheet.title: list(sheet.values) for sheet in book} == {
        "seats": [tuple(TABLE), *ROWS[:3]],
        "seats 2": [tuple(TABLE), *ROWS[3:]],
    }
    assert book["seats"]["A2"].data_type == "s"


def test_a_csv_is_quoted_and_holds_no_formula():
    assert b"".join(cell_formats.as_csv([TABLE[:1], TABLE[1:3]])).decode().splitlines() == [
        '\ufeff"name","gaps","share","kept"',
        '"\'=1+1",1,0.1,True',
        '" <a> & ""b"", ñ","",0.3333333333333333,False',
        '"",-3,"",True',
    ]
