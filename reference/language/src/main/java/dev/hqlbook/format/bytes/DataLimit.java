package dev.hqlbook.format.bytes;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;

/** The limits on the size and nesting of input ({@code book/io/formats-limits.md}). */
public enum DataLimit {
  NESTING(1_000, "lists and maps nest more than 1000 deep"),
  COLUMN_DEPTH(100, "a column has more than 100 levels"),
  DOCUMENT_BYTES(1 << 30, "a document is larger than 1 GiB"),
  REWRITTEN_BYTES(2_000_000_000, "a file that is rewritten in place is larger than 2 GB"),
  UNPACKED_BYTES(2_000_000_000, "a workbook unpacks to more than 2 GB"),
  MEMBERS(50_000_000, "a list or map has more than 50000000 members"),
  NUMBER_LENGTH(1_000, "a number is longer than 1000 characters"),
  EXPONENT(1_000, "a number has an exponent beyond 1000"),
  CELL_LENGTH(1 << 26, "a cell is longer than 64 Mi characters"),
  COLUMNS(1_000_000, "a row has more than 1000000 cells"),
  ALIASED_VALUES(10_000_000, "the aliases of a document stand for more than 10000000 values"),
  ALIASED_TEXT(1 << 28, "the aliases of a document stand for more than 256 Mi characters");

  public final int most;
  private final String excess;

  DataLimit(int most, String excess) {
    this.most = most;
    this.excess = excess;
  }

  /** Thrown where the line number is unknown. The caller turns it into a failure with a line. */
  public static final class Exceeded extends RuntimeException {
    public final DataLimit limit;

    Exceeded(DataLimit limit) {
      super(limit.excess, null, false, false);
      this.limit = limit;
    }
  }

  public void check(long amount) {
    if (amount > most) {
      throw new Exceeded(this);
    }
  }

  /** The failure of a limit on a whole input. */
  public Failure in(String origin) {
    return new Failure(Kind.LIMIT_EXCEEDED, origin + ": past a limit: " + excess);
  }

  public Failure at(String origin, long line) {
    return new Failure(
        Kind.LIMIT_EXCEEDED, origin + ": past a limit at line " + line + ": " + excess);
  }
}
