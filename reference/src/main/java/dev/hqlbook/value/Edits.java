package dev.hqlbook.value;

/** When editing a persistent collection beats copying it. */
final class Edits {
  /** About how many entries can be copied in the time of one edit. */
  private static final int COPIES_PER_EDIT = 32;

  private Edits() {}

  /** Otherwise the result is larger by a fixed share, so repeated copying stays linear too. */
  static boolean areFew(int edits, int size) {
    return edits < size / COPIES_PER_EDIT;
  }
}
