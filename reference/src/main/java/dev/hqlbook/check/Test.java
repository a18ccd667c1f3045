package dev.hqlbook.check;

import dev.hqlbook.value.TypeTest;
import dev.hqlbook.value.Value;

/** A pattern that has checked. */
public sealed interface Test {
  /** Takes any value into the variable. */
  record Bind(Variable variable) implements Test {}

  record Equals(Value literal) implements Test {}

  /** {@code none}, or on Data the null leaf. */
  record Absent() implements Test {}

  record Present(Test content) implements Test {}

  record Outcome(boolean ok, Test content) implements Test {}

  record Narrow(TypeTest test, Variable variable) implements Test {}
}
