package dev.hqlbook.eval;

import dev.hqlbook.stream.Flow;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Evaluates a {@code tee}. Over a value in memory, the branch runs at once. Over a lazy value, it
 * is pushed each element that the trunk reads. See {@code book/language/tee.md}.
 */
final class TeeCode implements Code {
  private final Machine machine;
  private final Typed.Tee tee;
  private final Code input;
  private final BranchCode steps;
  private final List<Code> nestedLoads = new ArrayList<>();
  private final List<BiConsumer<Value[], Value>> nestedStores = new ArrayList<>();
  private final BiConsumer<Value[], Value> store;

  TeeCode(Compiler compiler, Typed.Tee tee) {
    this.machine = compiler.machine;
    this.tee = tee;
    this.input = compiler.compile(tee.input());
    this.store = compiler.store(tee.name());
    this.steps = new BranchCode(compiler, tee.hole(), tee.branch(), tee.name()::isUsed);
    for (Typed.Export nested : tee.nested()) {
      nestedLoads.add(compiler.load(nested.inner()));
      nestedStores.add(compiler.store(nested.outer()));
    }
  }

  @Override
  public Value run(Value[] frame) {
    Value value = input.run(frame);
    boolean lazy = value instanceof Flow || Types.isLive(tee.type());
    if (!lazy) {
      store.accept(frame, steps.run(value, frame));
      for (int i = 0; i < nestedLoads.size(); i++) {
        nestedStores.get(i).accept(frame, nestedLoads.get(i).run(frame));
      }
      return value;
    }
    // The branch runs later, when a loop may have moved this frame on.
    Value[] later = frame.clone();
    boolean whole = !Types.isLive(tee.type()) && Data.isList(value);
    Branch branch =
        new Branch(machine, tee.name().name(), (Elements) value, whole, () -> steps.begin(later));
    store.accept(frame, branch);
    for (int i = 0; i < nestedLoads.size(); i++) {
      Code load = nestedLoads.get(i);
      Pending afterOuter =
          () -> {
            branch.await();
            return Pending.settle(load.run(later));
          };
      nestedStores.get(i).accept(frame, afterOuter);
    }
    return branch.trunk();
  }
}
