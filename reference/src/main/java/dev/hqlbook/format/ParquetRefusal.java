package dev.hqlbook.format;

/** Why a sound Parquet file cannot be read. It passes through the library to the reader. */
final class ParquetRefusal extends RuntimeException {
  ParquetRefusal(String reason) {
    super(reason);
  }
}
