package dev.hqlbook.rule;

import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Value;

/** A SQL expression, ready to run. */
interface Term {
  /** Its value for one record, as plain Data. A missing value is {@code Empty.NULL}. */
  Value of(DataRecord record);

  /**
   * A term that is an integer whatever the record holds. Only two of these divide as integers:
   * fields have no schema, so a 7 in one record may be 7.5 in the next.
   */
  record Whole(Term term) implements Term {
    @Override
    public Value of(DataRecord record) {
      return term.of(record);
    }
  }
}
