package dev.hqlbook.library.window;

import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.CallArguments;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.builtin.StepFunction;
import dev.hqlbook.stream.Receiver;
import dev.hqlbook.stream.Stage;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Equality;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Steps that carry state from one element to the next, and so work on a live stream. See {@code
 * book/language/windows.md}.
 */
public final class Scans {
  private Scans() {}

  public static Family family() {
    Family family = new Family("Scans and runs");
    for (String[] shape : new String[][] {{"Seq", "List"}, {"Stream", "Stream"}}) {
      family.stage(
          "scan<T, R>(values: %s<T>, initial: R, by: (R, T) -> R): %s<R>"
              .formatted(shape[0], shape[1]),
          "Each accumulator of `reduce`, without the initial one, as for a running total.",
          Scans::scan);
      family.stage(
          "group_runs<T, K>(values: %s<T>, by: T -> K): %s<Group<K, T>>"
              .formatted(shape[0], shape[1]),
          "A Group for each run of neighbours with one key, given as soon as the run ends.",
          call -> next -> new Runs(call, next));
    }
    return family;
  }

  private static Stage scan(Call call) {
    return next -> {
      StepFunction by = new StepFunction(call, 2);
      Value[] total = {call.value(1)};
      return value -> {
        total[0] = by.apply(total[0], value, value);
        return next.accept(total[0]);
      };
    };
  }

  private static final class Runs implements Receiver {
    private final Call call;
    private final StepFunction by;
    private final Receiver next;
    private Value key = Empty.NONE;
    private List<Value> run = new ArrayList<>();

    Runs(Call call, Receiver next) {
      this.call = call;
      this.by = new StepFunction(call, 1);
      this.next = next;
    }

    @Override
    public boolean accept(Value value) {
      Value own = by.apply(value);
      if (!run.isEmpty() && !Equality.same(key, own) && !pass()) {
        return false;
      }
      key = run.isEmpty() ? own : key;
      CallArguments.requireRoom(call, run.size());
      return run.add(value);
    }

    @Override
    public void end() {
      if (!run.isEmpty()) {
        pass();
      }
    }

    private boolean pass() {
      Value group = RecordValue.of(Types.GROUP, key, new ListValue(run));
      run = new ArrayList<>();
      return next.accept(group);
    }
  }
}
