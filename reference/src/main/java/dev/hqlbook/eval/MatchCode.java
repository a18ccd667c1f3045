package dev.hqlbook.eval;

import dev.hqlbook.check.Test;
import dev.hqlbook.check.Typed;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Equality;
import dev.hqlbook.value.ResultValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.List;

/** A {@code match}: the first arm whose pattern and guard hold. */
final class MatchCode implements Code {
  private record Arm(Test test, Code guard, Code body) {}

  private final Code subject;
  private final List<Arm> arms = new ArrayList<>();

  MatchCode(Compiler compiler, Typed.Match match) {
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
  private static boolean matches(Test test, Value value, Value[] frame) {
    if (test instanceof Test.Bind bind) {
      frame[bind.variable().slot()] = value;
      return true;
    } else if (test instanceof Test.Equals equals) {
      return Equality.equal(value, equals.literal());
    } else if (test instanceof Test.Present present) {
      Value content = Some.contentOf(value);
      return content != null && matches(present.content(), content, frame);
    } else if (test instanceof Test.Outcome outcome) {
      ResultValue result = (ResultValue) value;
      return result.ok() == outcome.ok() && matches(outcome.content(), result.content(), frame);
    } else if (test instanceof Test.Narrow narrow) {
      Value narrowed = narrow.test().narrow(value);
      if (narrowed != null) {
        frame[narrow.variable().slot()] = narrowed;
      }
      return narrowed != null;
    }
    return Some.contentOf(value) == null && (value instanceof Empty || value instanceof Some);
  }
}
