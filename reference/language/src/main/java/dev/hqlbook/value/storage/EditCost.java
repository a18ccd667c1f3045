package dev.hqlbook.value.storage;

/** Decides whether editing a persistent collection is cheaper than copying it. */
public final class EditCost {
  /** About how many entries can be copied in the time of one edit. */
  private static final int COPIES_PER_EDIT = 32;

  private EditCost() {}

  /**
   * Whether to edit. If not, the result grows by a fixed share, so repeated copying is linear too.
   */
  public static boolean areFew(int edits, int size) {
    return edits < size / COPIES_PER_EDIT;
  }
}
