package dev.hqlbook.tree;

import dev.hqlbook.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;

/** A statement in the typed tree. */
public sealed interface TypedStatement {
  /** One constant for each record. Switch on it with no default, so that none is missed. */
  enum Kind {
    EVALUATE,
    BIND,
    YIELD,
    LOOP
  }

  Kind kind();

  /** The expression that the statement evaluates first. */
  Typed value();

  Span span();

  record Evaluate(Typed value, Span span) implements TypedStatement {
    @Override
    public Kind kind() {
      return Kind.EVALUATE;
    }
  }

  record Bind(Variable variable, Typed value, Span span) implements TypedStatement {
    @Override
    public Kind kind() {
      return Kind.BIND;
    }
  }

  record Yield(Typed value, Span span) implements TypedStatement {
    @Override
    public Kind kind() {
      return Kind.YIELD;
    }
  }

  record Loop(Variable variable, Typed value, List<TypedStatement> body, Span span)
      implements TypedStatement {
    @Override
    public Kind kind() {
      return Kind.LOOP;
    }
  }

  /** The expressions of these statements and of the loops among them. */
  static List<Typed> expressions(List<? extends TypedStatement> steps) {
    List<Typed> all = new ArrayList<>();
    for (TypedStatement step : steps) {
      all.add(step.value());
      if (step instanceof Loop loop) {
        all.addAll(expressions(loop.body()));
      }
    }
    return all;
  }
}
