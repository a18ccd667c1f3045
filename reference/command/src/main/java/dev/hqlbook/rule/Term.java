package dev.hqlbook.rule;

import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Value;
import org.jspecify.annotations.Nullable;

/** A compiled SQL expression. */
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

  /** A term that is computed once for a record, however often it is asked. */
  final class Remembered implements Term {
    private final Term term;
    private @Nullable DataRecord asked;
    private Value answer = Empty.NULL;

    Remembered(Term term) {
      this.term = term;
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public Value of(DataRecord record) {
      if (record != asked) {
        answer = term.of(record);
        asked = record;
      }
      return answer;
    }
  }
}
