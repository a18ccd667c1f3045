package dev.hqlbook.library;

import dev.hqlbook.types.Type;

/** Checking that a built-in's signature cannot express. */
public interface Rule {
  /** The type of the call. To refuse it, throw {@link CallSite#mismatch}. */
  Type check(CallSite site);
}
