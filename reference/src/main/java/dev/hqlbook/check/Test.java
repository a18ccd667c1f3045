package dev.hqlbook.check;

import dev.hqlbook.value.TypeTest;
import dev.hqlbook.value.Value;

/** A pattern in the typed tree. */
public sealed interface Test {
  /** One constant for each record. Switch on it with no default, so that none is missed. */
  enum Kind {
    BIND,
    EQUALS,
    ABSENT,
    PRESENT,
    OUTCOME,
    NARROW
  }

  Kind kind();

  /** Takes any value into the variable. */
  record Bind(Variable variable) implements Test {
    @Override
    public Kind kind() {
      return Kind.BIND;
    }
  }

  record Equals(Value literal) implements Test {
    @Override
    public Kind kind() {
      return Kind.EQUALS;
    }
  }

  /** {@code none}, or on Data the null leaf. */
  record Absent() implements Test {
    @Override
    public Kind kind() {
      return Kind.ABSENT;
    }
  }

  record Present(Test content) implements Test {
    @Override
    public Kind kind() {
      return Kind.PRESENT;
    }
  }

  record Outcome(boolean ok, Test content) implements Test {
    @Override
    public Kind kind() {
      return Kind.OUTCOME;
    }
  }

  record Narrow(TypeTest test, Variable variable) implements Test {
    @Override
    public Kind kind() {
      return Kind.NARROW;
    }
  }
}
