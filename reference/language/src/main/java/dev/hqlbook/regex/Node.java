package dev.hqlbook.regex;

import java.util.List;

/** A parsed pattern, with its flags already applied. */
sealed interface Node {
  /** The kinds of node, one for each class. Switch over them with no {@code default}. */
  enum Kind {
    ONE_OF,
    ASSERTION,
    SEQUENCE,
    CHOICE,
    GROUP,
    REPEAT
  }

  Kind kind();

  default List<Node> children() {
    return switch (kind()) {
      case ONE_OF, ASSERTION -> List.of();
      case SEQUENCE -> ((Sequence) this).parts();
      case CHOICE -> ((Choice) this).alternatives();
      case GROUP -> List.of(((Group) this).body());
      case REPEAT -> List.of(((Repeat) this).body());
    };
  }

  /** One character of a set. */
  record OneOf(CharSet set) implements Node {
    @Override
    public Kind kind() {
      return Kind.ONE_OF;
    }
  }

  /** A test of the position, which consumes nothing. */
  enum Assertion implements Node {
    TEXT_START,
    TEXT_END,
    LINE_START,
    LINE_END,
    WORD_BOUNDARY,
    NO_WORD_BOUNDARY;

    boolean holds(String text, int at) {
      return switch (this) {
        case TEXT_START -> at == 0;
        case TEXT_END -> at == text.length();
        case LINE_START -> at == 0 || text.charAt(at - 1) == '\n';
        case LINE_END -> at == text.length() || text.charAt(at) == '\n';
        case WORD_BOUNDARY -> isAsciiWord(text, at - 1) != isAsciiWord(text, at);
        case NO_WORD_BOUNDARY -> isAsciiWord(text, at - 1) == isAsciiWord(text, at);
      };
    }

    private static boolean isAsciiWord(String text, int at) {
      return at >= 0 && at < text.length() && CharClasses.isAsciiWord(text.charAt(at));
    }

    @Override
    public Kind kind() {
      return Kind.ASSERTION;
    }
  }

  record Sequence(List<Node> parts) implements Node {
    @Override
    public Kind kind() {
      return Kind.SEQUENCE;
    }
  }

  /** Alternatives, which are tried in order. */
  record Choice(List<Node> alternatives) implements Node {
    @Override
    public Kind kind() {
      return Kind.CHOICE;
    }
  }

  /** A capturing group, numbered from 1. */
  record Group(int number, Node body) implements Node {
    @Override
    public Kind kind() {
      return Kind.GROUP;
    }
  }

  record Repeat(Node body, int min, int max, boolean greedy) implements Node {
    static final int UNBOUNDED = Integer.MAX_VALUE;

    @Override
    public Kind kind() {
      return Kind.REPEAT;
    }
  }
}
