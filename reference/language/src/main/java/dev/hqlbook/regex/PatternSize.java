package dev.hqlbook.regex;

/**
 * Refuses a pattern that is too large once its counts are written out, as both matchers write them.
 * See {@code book/library/regex.md}.
 */
final class PatternSize {
  private static final int MOST_COPIES = 100_000;
  private static final int MOST_PARTS = 1_000_000;

  /** Of classes as written. RE2/J takes seconds to parse this many. */
  private static final int MOST_CLASSES = 5000;

  private long parts;
  private int classes;

  private PatternSize() {}

  static void check(Node root) {
    new PatternSize().add(root, 1);
  }

  private void add(Node node, int copies) {
    parts += copies;
    if (parts > MOST_PARTS) {
      throw new BadPattern("it has more than " + MOST_PARTS + " parts with its counts written out");
    }
    if (node instanceof Node.OneOf one && !isLiteral(one.set()) && ++classes > MOST_CLASSES) {
      throw new BadPattern("it has more than " + MOST_CLASSES + " classes");
    }
    int times = 1;
    if (node instanceof Node.Repeat repeat) {
      times = Math.max(1, repeat.max() == Node.Repeat.UNBOUNDED ? repeat.min() : repeat.max());
    }
    if (copies * times > MOST_COPIES) {
      throw new BadPattern("nested counts multiply past " + MOST_COPIES);
    }
    for (Node child : node.children()) {
      add(child, copies * times);
    }
  }

  private static boolean isLiteral(CharSet set) {
    CharSet written = set instanceof CharSet.AnyCase cased ? cased.written() : set;
    return written instanceof CharSet.Range range && range.first() == range.last();
  }
}
