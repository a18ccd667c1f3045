package dev.hqlbook.eval;

import dev.hqlbook.value.Opaque;
import dev.hqlbook.value.Value;

/**
 * The placeholder in a tee's variable until the branch has consumed the stream. Reading the
 * variable resolves it, so a program never sees one.
 */
interface Pending extends Opaque {
  /** The branch's result, for which the stream is drained if nothing has consumed it. */
  Value await();

  @Override
  default String show() {
    return "<pending>";
  }

  static Value settle(Value held) {
    return held instanceof Pending pending ? pending.await() : held;
  }
}
