package dev.hqlbook.plan;

/** What becomes of a chain that starts with a read. */
sealed interface Lowered permits Plan, Lowered.Refused {
  /** The interpreter runs all of it. */
  record Refused(String reason) implements Lowered {}
}
