-- DuckDB wrote the Parquet files beside this script. To make them again: duckdb < parquet.sql
COPY (SELECT
  true AS afloat, (-3)::TINYINT AS draft, 4294967295::UINTEGER AS hull,
  18446744073709551615::UBIGINT AS serial, 0::UBIGINT AS refits, 0.1::FLOAT AS trim,
  'nan'::DOUBLE AS list, -1.50::DECIMAL(4, 2) AS fee, 1234567890123456789012.30::DECIMAL(38, 2) AS worth,
  '00112233-4455-6677-8899-aabbccddeeff'::UUID AS id, '\xFF\x00'::BLOB AS flag
) TO 'scalars.parquet' (COMPRESSION gzip);
COPY (SELECT
  DATE '1969-12-31' AS day, 'infinity'::DATE AS due, TIME '01:02:03.25' AS tide,
  TIME '24:00:00' AS midnight, TIMETZ '01:02:03+00' AS signal,
  TIMESTAMP '1969-12-31 23:59:59.5' AS built, '-infinity'::TIMESTAMP AS since,
  TIMESTAMPTZ '2024-02-29 10:00:00+01' AS sailed, INTERVAL '14 months 2 days 3.5 seconds' AS voyage
) TO 'times.parquet' (COMPRESSION zstd);
COPY (SELECT * FROM (VALUES
  ('Oban', [1, NULL], {'name': 'Tern', 'sails': ['jib']}, MAP {2: 'red', 1: NULL}, {'a': [1, 2], 'b': 'x'}::VARIANT),
  ('Oban', [], NULL, MAP {3: 'green'}, 7::VARIANT)
) t(port, depths, boat, lights, extra)) TO 'nested.parquet' (COMPRESSION lz4, DICTIONARY_SIZE_LIMIT 10);
COPY (SELECT * FROM (VALUES
  (true::VARIANT), (9007199254740993::VARIANT), (0.1::FLOAT::VARIANT), ('nan'::DOUBLE::VARIANT),
  (DATE '1969-12-31'::VARIANT), (TIME '01:02:03.25'::VARIANT),
  (TIMESTAMP '2024-02-29 10:00:00.5'::VARIANT), (TIMESTAMPTZ '2024-02-29 10:00:00+01'::VARIANT),
  (TIMESTAMP_NS '2024-02-29 10:00:00.000000001'::VARIANT), ('\xFF\x00'::BLOB::VARIANT),
  ('00112233-4455-6677-8899-aabbccddeeff'::UUID::VARIANT), ([1, NULL]::VARIANT), ({'a': 'x'}::VARIANT)
) t(v)) TO 'variants.parquet' (COMPRESSION brotli);
