package dev.hqlbook.value.convert;

import dev.hqlbook.types.Contract;
import dev.hqlbook.value.RecordValue;

/** Runs the rules of a program's contracts. See {@code book/language/contracts.md}. */
public interface Rules {
  /** For a read that no program asks for, and which so meets no rule. */
  Rules NONE =
      new Rules() {
        @Override
        public boolean holds(Contract.Rule rule, RecordValue record) {
          throw new IllegalStateException("no program is running, to check " + rule.identity());
        }
      };

  /** Whether a rule of the record's type holds for it. A failure in the rule is thrown. */
  boolean holds(Contract.Rule rule, RecordValue record);
}
