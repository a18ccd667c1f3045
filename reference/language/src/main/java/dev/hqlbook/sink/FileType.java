package dev.hqlbook.sink;

/** How records are framed in a file. See {@code book/sink/file-types.md}. */
enum FileType {
  LINES,

  /** Lines of cells, which a template of text may replace. */
  DELIMITED_LINES,
  JSON,
  CSV,
  PARQUET;

  boolean hasColumns() {
    return isDelimited() || this == PARQUET;
  }

  boolean isDelimited() {
    return this == DELIMITED_LINES || this == CSV;
  }
}
