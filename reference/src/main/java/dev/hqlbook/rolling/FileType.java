package dev.hqlbook.rolling;

/** How records are framed in a file. */
enum FileType {
  LINES,
  JSON,
  CSV,
  PARQUET;

  boolean hasColumns() {
    return this == CSV || this == PARQUET;
  }
}
