package dev.hqlbook.sink;

/** How records are framed in a file. See {@code book/sink/file-types.md}. */
enum FileType {
  LINES,

  /** Lines of cells, which a template of text may replace. */
  DELIMITED_LINES,
  JSON,
  CSV,
  /** Parquet or Xlsx, which can be read only once it is closed. */
  BINARY;

  boolean hasColumns() {
    return isDelimited() || this == BINARY;
  }

  boolean isDelimited() {
    return this == DELIMITED_LINES || this == CSV;
  }
}
