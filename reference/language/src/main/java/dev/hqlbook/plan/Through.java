package dev.hqlbook.plan;

import dev.hqlbook.stream.Chain;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.stream.Stage;
import dev.hqlbook.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stages in front of a fold, as one fold. */
public final class Through implements Fold {
  private final List<Stage> stages;
  private final boolean perElement;
  private final Fold last;

  /** Made on first need, since a fold that only merges has no use for it. */
  private @Nullable Chain chain;

  private boolean wanting = true;

  private Through(List<Stage> stages, boolean perElement, Fold last) {
    this.stages = stages;
    this.perElement = perElement;
    this.last = last;
  }

  /** The first {@code perElement} of the stages keep no state, and so may run within a part. */
  public static Fold of(List<Stage> stages, int perElement, Fold last) {
    Fold rest =
        perElement == stages.size()
            ? last
            : new Through(stages.subList(perElement, stages.size()), false, last);
    return perElement == 0
        ? rest
        : new Through(
            perElement == stages.size() ? stages : stages.subList(0, perElement), true, rest);
  }

  @Override
  public boolean accept(Value value) {
    Chain links = chain();
    wanting = wanting && links.wantsMore() && links.accept(value);
    return wanting;
  }

  @Override
  public void end() {
    (perElement ? last : chain()).end();
  }

  @Override
  public Value result() {
    return last.result();
  }

  @Override
  public Fold part() {
    return perElement ? new Through(stages, true, last.part()) : Fold.super.part();
  }

  @Override
  public boolean merge(Value part) {
    wanting = wanting && (perElement ? last.merge(part) : Fold.super.merge(part));
    return wanting;
  }

  private Chain chain() {
    if (chain == null) {
      chain = new Chain(stages, last);
    }
    return chain;
  }
}
