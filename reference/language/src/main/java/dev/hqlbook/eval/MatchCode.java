package dev.hqlbook.eval;

import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedPattern;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Equality;
import dev.hqlbook.value.ResultValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Evaluates a {@code match} to the body of the first arm whose pattern and guard hold. See {@code
 * book/language/match.md}.
 */
final class MatchCode implements Code {
  private record Arm(TypedPattern test, Code guard, Code body) {}

  private final Machine machine;
  private final Code subject;
  private final List<Arm> arms = new ArrayList<>();

  MatchCode(Compiler compiler, Typed.Match match) {
    machine = compiler.machine;
    subject = compiler.compile(match.subject());
    for (Typed.Arm arm : match.arms()) {
      Code guard = arm.guard() == null ? frame -> BoolValue.TRUE : compiler.compile(arm.guard());
      arms.add(new Arm(arm.test(), guard, compiler.compile(arm.body())));
    }
  }

  @Override
  public Value run(Value[] frame) {
    Value value = subject.run(frame);
    for (Arm arm : arms) {
      if (matches(arm.test, value, frame) && arm.guard.run(frame) == BoolValue.TRUE) {
        return arm.body.run(frame);
      }
    }
    throw new IllegalStateException("the checker took this match for exhaustive");
  }

  /** Tests the value, and binds the pattern's name in the frame. */
  private boolean matches(TypedPattern test, Value value, Value[] frame) {
    return switch (test.kind()) {
      case BIND -> {
        frame[((TypedPattern.Bind) test).variable().slot()] = value;
        yield true;
      }
      case EQUALS -> Equality.equal(value, ((TypedPattern.Equals) test).literal());
      case ABSENT ->
          Some.contentOf(value) == null && (value instanceof Empty || value instanceof Some);
      case PRESENT -> {
        Value content = Some.contentOf(value);
        yield content != null && matches(((TypedPattern.Present) test).content(), content, frame);
      }
      case OUTCOME -> {
        TypedPattern.Outcome outcome = (TypedPattern.Outcome) test;
        ResultValue result = (ResultValue) value;
        yield result.ok() == outcome.ok() && matches(outcome.content(), result.content(), frame);
      }
      case NARROW -> {
        TypedPattern.Narrow narrow = (TypedPattern.Narrow) test;
        Value narrowed = narrow.test().narrow(value, machine);
        if (narrowed != null) {
          frame[narrow.variable().slot()] = narrowed;
        }
        yield narrowed != null;
      }
    };
  }
}
