package dev.hqlbook.format;

/** Thrown, through the library, when a Parquet file holds something that is not supported. */
final class ParquetRefusal extends RuntimeException {
  ParquetRefusal(String reason) {
    super(reason);
  }
}
