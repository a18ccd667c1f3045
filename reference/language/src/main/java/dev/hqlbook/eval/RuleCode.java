package dev.hqlbook.eval;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.tree.Routine;
import dev.hqlbook.tree.RuleBody;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;

/** Evaluates one rule of a contract on a record. See {@code book/language/contracts.md}. */
final class RuleCode {
  private final TypeDef owner;
  private final RuleBody.Input[] inputs;

  /** For each input, the position of its field in the owner. A subtype's may differ. */
  private final int[] positions;

  private final int frameSize;
  private final Code condition;
  private final Span span;

  RuleCode(Compiler compiler, RuleBody body) {
    Routine routine = body.function().routine();
    owner = body.rule().owner();
    inputs = body.inputs().toArray(new RuleBody.Input[0]);
    positions = new int[inputs.length];
    for (int i = 0; i < inputs.length; i++) {
      positions[i] = owner.indexOf(inputs[i].field());
    }
    frameSize = routine.slots().size();
    condition = compiler.statement(routine.body().get(0));
    span = routine.body().get(0).span();
  }

  boolean holds(RecordValue record) {
    Value[] frame = new Value[frameSize];
    for (int i = 0; i < inputs.length; i++) {
      RuleBody.Input input = inputs[i];
      TypeDef def = record.def();
      Value field = record.field(def.equals(owner) ? positions[i] : def.indexOf(input.field()));
      Value value =
          switch (input.use()) {
            case VALUE -> field;
            case CONTENT -> Some.contentOf(field);
            case PRESENCE -> BoolValue.of(Some.contentOf(field) != null);
          };
      if (value == null) {
        return true;
      }
      frame[input.variable().slot()] = value;
    }
    // It counts as a call, since a rule may make a value of its own type.
    Guard.enterCall();
    try {
      return condition.run(frame) == BoolValue.TRUE;
    } catch (Failure failure) {
      throw failure.at(span);
    } finally {
      Guard.leaveCall();
    }
  }
}
