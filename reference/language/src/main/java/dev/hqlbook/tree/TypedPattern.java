package dev.hqlbook.tree;

import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.TypeTest;

/** A pattern in the typed tree. */
public sealed interface TypedPattern {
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
  record Bind(Variable variable) implements TypedPattern {
    @Override
    public Kind kind() {
      return Kind.BIND;
    }
  }

  record Equals(Value literal) implements TypedPattern {
    @Override
    public Kind kind() {
      return Kind.EQUALS;
    }
  }

  /** {@code none}, or on Data the null leaf. */
  record Absent() implements TypedPattern {
    @Override
    public Kind kind() {
      return Kind.ABSENT;
    }
  }

  record Present(TypedPattern content) implements TypedPattern {
    @Override
    public Kind kind() {
      return Kind.PRESENT;
    }
  }

  record Outcome(boolean ok, TypedPattern content) implements TypedPattern {
    @Override
    public Kind kind() {
      return Kind.OUTCOME;
    }
  }

  record Narrow(TypeTest test, Variable variable) implements TypedPattern {
    @Override
    public Kind kind() {
      return Kind.NARROW;
    }
  }
}
