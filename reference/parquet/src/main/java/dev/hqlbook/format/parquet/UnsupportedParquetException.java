package dev.hqlbook.format.parquet;

/** Thrown, through the library, when a Parquet file holds something that is not supported. */
final class UnsupportedParquetException extends RuntimeException {
  UnsupportedParquetException(String reason) {
    super(reason);
  }
}
