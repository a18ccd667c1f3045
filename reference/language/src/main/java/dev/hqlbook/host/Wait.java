package dev.hqlbook.host;

/**
 * What a parked program waits for.
 *
 * @param input wake when standard input, or another {@link Feed}, has bytes or ends
 * @param files wake when any file may have changed
 * @param deadline wake when the clock reaches this time, in epoch milliseconds, or {@link #NEVER}
 */
public record Wait(boolean input, boolean files, long deadline) {
  /** A deadline that no clock reaches. */
  public static final long NEVER = Long.MAX_VALUE;
}
