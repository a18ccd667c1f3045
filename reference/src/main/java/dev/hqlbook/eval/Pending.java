package dev.hqlbook.eval;

import dev.hqlbook.value.Opaque;
import dev.hqlbook.value.Value;

/**
 * What a tee's name holds until its branch has seen the stream. No program ever gets hold of it.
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
