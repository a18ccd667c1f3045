package dev.hqlbook.host;

/**
 * Caps on single values, so that programs which share a heap cannot exhaust it for each other.
 *
 * @param elements the most elements in one collection
 * @param characters the most UTF-16 units in one string
 */
public record Limits(int elements, int characters) {
  /** Close to what a Java array and string can hold, so that memory is the real limit. */
  public static final Limits DEFAULT = new Limits(2_000_000_000, 1_000_000_000);
}
