package dev.hqlbook.check;

import dev.hqlbook.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;

/** A statement that has checked. */
public sealed interface Step {
  /** The expression that the statement evaluates first. */
  Typed value();

  Span span();

  record Evaluate(Typed value, Span span) implements Step {}

  record Bind(Variable variable, Typed value, Span span) implements Step {}

  record Yield(Typed value, Span span) implements Step {}

  record Loop(Variable variable, Typed value, List<Step> body, Span span) implements Step {}

  /** The expressions of these statements and of the loops among them. */
  static List<Typed> expressions(List<? extends Step> steps) {
    List<Typed> all = new ArrayList<>();
    for (Step step : steps) {
      all.add(step.value());
      if (step instanceof Loop loop) {
        all.addAll(expressions(loop.body()));
      }
    }
    return all;
  }
}
