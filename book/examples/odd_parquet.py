# Writes the Parquet files of corners/parquet.md. To make them again: python3 odd_parquet.py
# PyArrow writes the first three. The others have layouts that it does not write, and are put
# together here from Parquet's parquet.thrift and LogicalTypes.md.
import gzip
import io
import struct
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

small = dict(compression="none", store_schema=False, use_dictionary=False)
nan, inf = float("nan"), float("inf")
fee = pa.decimal128(4, 2)
year_10000 = 253402300800 * 1000

rare = {
    "half": pa.array([inf, nan], pa.float32()).cast(pa.float16()),
    "local": pa.array([year_10000, 0], pa.timestamp("ms")),
    "utc": pa.array([year_10000, 0], pa.timestamp("ms", "UTC")),
    "fine": pa.array([1, None], pa.timestamp("ns")),
    "fees": pa.array([[Decimal("1.25")], None], pa.list_(fee)),
    "dues": pa.array([[(1, Decimal("1.25"))], None], pa.map_(pa.int8(), fee)),
    "hull": pa.array([{"beam": Decimal("8.25")}, None], pa.struct([("beam", fee)])),
}
pq.write_table(pa.table(rare), "rare.parquet", write_statistics=False, **small)

geo = '{"version":"1.1.0","primary_column":"place","columns":{"place":{"encoding":"WKB","geometry_types":[]}}}'
buoys = pa.table({"name": ["Fairway"], "place": [struct.pack("<BIdd", 1, 1, -5.5, 56.5)]})
with pq.ParquetWriter("geo.parquet", buoys.schema, **small) as writer:
    writer.write_table(buoys)
    writer.add_key_value_metadata({"geo": geo})

# Two row groups of two rows. Every page of the second is wiped, except that of `id`.
torn = pa.table({
    "id": [1, 2, 3, 4],
    "crew": pa.array([1, 2, 8, 9], pa.int32()),
    "miles": [10, 20, 80, 90],
    "tilt": [0.5, nan, 8.5, 9.5],
    "afloat": [True, True, False, False],
    "port": ["Oban", "Rum", "Tiree", "Uig"],
    "fee": pa.array([Decimal(n) for n in ("1.25", "2.50", "80.00", "90.00")], fee),
    "berth": [7, None, None, None],
})
whole = io.BytesIO()
pq.write_table(torn, whole, row_group_size=2, **small)
second = pq.read_metadata(whole).row_group(1)
data = bytearray(whole.getvalue())
for chunk in map(second.column, range(1, torn.num_columns)):
    start, size = chunk.data_page_offset, chunk.total_compressed_size
    data[start:start + size] = bytes(size)
Path("torn.parquet").write_bytes(data)


def varint(n):
    return bytes([n]) if n < 128 else bytes([n & 127 | 128]) + varint(n >> 7)


class Long(int):
    pass


def thrift(value):
    """The type and bytes of a value in Thrift's compact protocol. A dict is a struct."""
    if isinstance(value, int):
        return 6 if isinstance(value, Long) else 5, varint(2 * value)
    if isinstance(value, str):
        return 8, varint(len(value)) + value.encode()
    if isinstance(value, list):
        items = [thrift(item) for item in value]
        kind = items[0][0] if items else 12
        head = bytes([len(items) << 4 | kind]) if len(items) < 15 else bytes([0xF0 | kind]) + varint(len(items))
        return 9, head + b"".join(body for _, body in items)
    out = b""
    for number, (kind, body) in ((n, thrift(v)) for n, v in sorted(value.items()) if v is not None):
        out += bytes([kind]) + varint(2 * number) + body
    return 12, out + b"\0"


REQUIRED, OPTIONAL, REPEATED = range(3)
INT32, BINARY = 1, 6
UTF8, MAP, LIST = 0, 1, 3


def leaf(name, repetition, cells, stored=INT32, meaning=None):
    """A cell is a repetition level, a definition level, and a value or None."""
    return [({1: stored, 3: repetition, 4: name, 6: meaning}, [name], cells, [repetition])]


def group(name, repetition, *fields, meaning=None, logical=None):
    inner = [(element, [name] + path, cells, [repetition] + above)
             for field in fields for element, path, cells, above in field]
    return [({3: repetition, 4: name, 5: len(fields), 6: meaning, 10: logical}, [name], None, [])] + inner


def levels(values, most):
    runs = b"".join(b"\2" + level.to_bytes((most.bit_length() + 7) // 8, "little") for level in values)
    return struct.pack("<I", len(runs)) + runs if most else b""


def parquet(rows, *fields, lost=0):
    """One row group, after an empty one. The index places the pages `lost` bytes too far on."""
    elements = [each for field in fields for each in field]
    body, chunks = b"PAR1", []
    for element, path, cells, above in elements:
        if cells is None:
            continue
        page = levels([cell[0] for cell in cells], above.count(REPEATED))
        page += levels([cell[1] for cell in cells], len(above) - above.count(REQUIRED))
        for value in (cell[2] for cell in cells if cell[2] is not None):
            page += struct.pack("<i", value) if element[1] == INT32 else struct.pack("<I", len(value)) + value
        page = thrift({1: 0, 2: len(page), 3: len(page), 5: {1: len(cells), 2: 0, 3: 3, 4: 3}})[1] + page
        size = Long(len(page))
        chunks.append({1: element[1], 2: [0, 3], 3: path, 4: 0, 5: Long(len(cells)), 6: size, 7: size,
                       9: Long(len(body) + lost)})
        body += page
    empty = [{**chunk, 5: Long(0), 6: Long(0), 7: Long(0)} for chunk in chunks]
    groups = [{1: [{2: Long(0), 3: chunk} for chunk in each], 2: Long(sum(chunk[6] for chunk in each)), 3: Long(count)}
              for each, count in ((empty, 0), (chunks, rows))]
    schema = [{4: "schema", 5: len(fields)}] + [each[0] for each in elements]
    footer = thrift({1: 1, 2: schema, 3: Long(rows), 4: groups})[1]
    return body + footer + struct.pack("<I", len(footer)) + b"PAR1"


two = [(0, 2, 1), (1, 2, 2), (0, 1, None)]
names = b"\1\1\0\4beam"
Path("legacy.parquet").write_bytes(parquet(
    2,
    leaf("bare", REPEATED, [(0, 1, 1), (1, 1, 2), (0, 0, None)]),
    group("flat", OPTIONAL, leaf("item", REPEATED, two), meaning=LIST),
    group("avro", OPTIONAL, group("array", REPEATED, leaf("n", REQUIRED, two)), meaning=LIST),
    group("thrift", OPTIONAL, group("thrift_tuple", REPEATED, leaf("n", REQUIRED, two)), meaning=LIST),
    group("keys", OPTIONAL, group("key_value", REPEATED, leaf("key", REQUIRED, two)), meaning=MAP),
    group("trio", REQUIRED, *(leaf(name, REQUIRED, [(0, 0, n)] * 2) for n, name in enumerate(["", "id", "id", "id"]))),
    group("shredded", REQUIRED,
          leaf("metadata", REQUIRED, [(0, 0, names), (0, 0, names)], BINARY),
          leaf("value", OPTIONAL, [(0, 0, None), (0, 0, None)], BINARY),
          group("typed_value", OPTIONAL,
                group("beam", REQUIRED, leaf("typed_value", OPTIONAL, [(0, 2, 8), (0, 0, None)]))),
          logical={16: {}}),
))
Path("latin.parquet").write_bytes(
    parquet(1, leaf("port", REQUIRED, [(0, 0, "Ærø".encode("latin1")[:2])], BINARY, UTF8)))
Path("cut.parquet").write_bytes(parquet(1, leaf("n", REQUIRED, [(0, 0, 1)]), lost=1000))


def nested(name, levels):
    field = leaf("array", OPTIONAL, [(0, 0, None)])
    for _ in range(levels - 2):
        field = group("array", OPTIONAL, field)
    return group(name, OPTIONAL, field)


for name, field in {"deep": nested("within", 100), "deeper": nested("beyond", 101)}.items():
    Path(name + ".parquet.gz").write_bytes(gzip.compress(parquet(1, field), mtime=0))
