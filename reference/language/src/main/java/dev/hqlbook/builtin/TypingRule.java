package dev.hqlbook.builtin;

import dev.hqlbook.types.Type;

/** A typing rule of a built-in, for checks that its signature cannot express. */
public interface TypingRule {
  /** The type of the call. To refuse it, throw {@link CallSite#mismatch}. */
  Type check(CallSite site);
}
