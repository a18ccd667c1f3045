package dev.hqlbook.regex;

import java.util.List;

/**
 * Refuses a pattern that is too large once its counts are written out, as both matchers write them.
 * See {@code book/library/regex.md}.
 */
final class PatternSize {
  private static final int MOST_COPIES = 100_000;
  private static final int MOST_PARTS = 1_000_000;

  private long parts;

  private PatternSize() {}

  static void check(Node root) {
    new PatternSize().add(root, 1);
  }

  private void add(Node node, int copies) {
    parts += copies;
    if (parts > MOST_PARTS) {
      throw new BadPattern("it has more than " + MOST_PARTS + " parts with its counts written out");
    }
    int times = 1;
    if (node instanceof Node.Repeat repeat) {
      times = Math.max(1, repeat.max() == Node.Repeat.UNBOUNDED ? repeat.min() : repeat.max());
    }
    if (copies * times > MOST_COPIES) {
      throw new BadPattern("nested counts multiply past " + MOST_COPIES);
    }
    for (Node child : children(node)) {
      add(child, copies * times);
    }
  }

  private static List<Node> children(Node node) {
    return switch (node.kind()) {
      case ONE_OF, ASSERTION -> List.of();
      case SEQUENCE -> ((Node.Sequence) node).parts();
      case CHOICE -> ((Node.Choice) node).alternatives();
      case GROUP -> List.of(((Node.Group) node).body());
      case REPEAT -> List.of(((Node.Repeat) node).body());
    };
  }
}
