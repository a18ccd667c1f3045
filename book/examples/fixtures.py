# PyArrow and XlsxWriter wrote the files that are named here. To make them again: python3 fixtures.py
from datetime import datetime
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import xlsxwriter

small = dict(compression="none", store_schema=False)

narrow = {
    "byte": pa.array([-128, 127], pa.int8()),
    "count": pa.array([0, 255], pa.uint8()),
    "half": pa.array([-0.5, 2.0**-24], pa.float32()).cast(pa.float16()),
    "single": pa.array([0.1, float("-inf")], pa.float32()),
    "fee": pa.array([Decimal("-99.99"), Decimal("0.01")], pa.decimal128(4, 2)),
    "code": pa.array([b"ab", b"cd"], pa.binary(2)),
    "note": pa.array(["[1]", "{}"], pa.json_()),
    "seen": pa.array([-1, 1000], pa.timestamp("ms", "UTC")),
    "void": pa.nulls(2),
}
pq.write_table(pa.table(narrow), "narrow.parquet", row_group_size=1, **small)

pair = pa.StructArray.from_arrays([pa.array([1]), pa.array([2])], names=["", ""])
left = pa.array([datetime(1969, 12, 31, 23, 59, 59, 250000)])
old = pa.table([pa.array([7]), pa.array([8]), pair, left], names=["id", "id", "pair", "left"])
pq.write_table(old, "impala.parquet", use_deprecated_int96_timestamps=True, **small)

with xlsxwriter.Workbook("shown.xlsx") as book:
    sheet = book.add_worksheet("Shown")
    sheet.write_row(0, 0, ["stored", "format", "cell"])
    cases = [
        (45000, "mmm"), (45000.5, "yyyy-mm-dd"), (45000, "d/m/yy h:mm"), (0.75, "mm:ss"),
        (-1.5, "[h]:mm"), (45000, '0 "days"'), (45000, "[Red]0"), (59, "yyyy-mm-dd"),
        (60, "yyyy-mm-dd"), (61, "yyyy-mm-dd"), (0, "yyyy-mm-dd"), (-1, "yyyy-mm-dd"),
        (1e20, "yyyy-mm-dd"),
    ]
    for row, (stored, shown) in enumerate(cases, 1):
        sheet.write_row(row, 0, [stored, shown])
        sheet.write_number(row, 2, stored, book.add_format({"num_format": shown}))

with xlsxwriter.Workbook("mac.xlsx", {"date_1904": True}) as book:
    sheet = book.add_worksheet("Launches")
    sheet.write_row(0, 0, ["day", "twice"])
    day = book.add_format({"num_format": "yyyy-mm-dd"})
    for row, stored in enumerate([0, 60], 1):
        sheet.write_number(row, 0, stored, day)
        sheet.write_formula(row, 1, f"=2*A{row + 1}", None, 2 * stored)
