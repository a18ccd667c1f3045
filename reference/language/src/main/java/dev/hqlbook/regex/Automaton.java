package dev.hqlbook.regex;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.hqlbook.regex.Node.Repeat;
import dev.hqlbook.runtime.Guard;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A pattern compiled by RE2/J, whose searches are linear whatever the pattern and the text. It is
 * given every class as plain ranges, so its own Unicode tables and flags play no part.
 */
final class Automaton {
  private final String source;
  private final Pattern pattern;

  Automaton(Node root) {
    // RE2/J drops a group under `{0}`, and unless a later one is left, says that it matched at 0.
    this.source = new Writer().write(root) + "()";
    this.pattern = Pattern.compile(source);
  }

  /** Puts the first match that starts at {@code from} or later into {@code slots}. */
  boolean find(String text, int from, int[] slots) {
    Matcher matcher = pattern.matcher(new Polled(text));
    if (!matcher.find(from)) {
      return false;
    }
    slots[0] = matcher.start();
    slots[1] = matcher.end();
    copyGroups(matcher, slots);
    // RE2/J finds the groups in a second search, of the text cut one character after the match. A
    // `$` or `\b` may hold at that cut and make a longer match. One that takes all the text has
    // none.
    if (matcher.end() != slots[1]) {
      Matcher uncut = Pattern.compile(source + "(?s:.*)").matcher(new Polled(text));
      uncut.find(slots[0]);
      copyGroups(uncut, slots);
    }
    return true;
  }

  private static void copyGroups(Matcher matcher, int[] slots) {
    for (int group = 1; 2 * group < slots.length; group++) {
      slots[2 * group] = matcher.start(group);
      slots[2 * group + 1] = matcher.end(group);
    }
  }

  /** A text that reaches the checkpoint as it is read, so that a long search can be stopped. */
  private record Polled(String text) implements CharSequence {
    @Override
    public char charAt(int index) {
      if (index % 64 == 0) {
        Guard.poll();
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }

  /** Writes a tree in RE2's syntax. */
  private static final class Writer {
    private final Map<CharSet, String> classes = new HashMap<>();

    String write(Node node) {
      return switch (node.kind()) {
        case ONE_OF -> classes.computeIfAbsent(((Node.OneOf) node).set(), Writer::ranges);
        case ASSERTION ->
            switch ((Node.Assertion) node) {
              case TEXT_START -> "\\A";
              case TEXT_END -> "\\z";
              case LINE_START -> "(?m:^)";
              case LINE_END -> "(?m:$)";
              case WORD_BOUNDARY -> "\\b";
              case NO_WORD_BOUNDARY -> "\\B";
            };
        case SEQUENCE ->
            ((Node.Sequence) node).parts().stream().map(this::write).collect(Collectors.joining());
        case CHOICE ->
            ((Node.Choice) node)
                .alternatives().stream()
                    .map(this::write)
                    .collect(Collectors.joining("|", "(?:", ")"));
        case GROUP -> "(" + write(((Node.Group) node).body()) + ")";
        case REPEAT -> repeat((Repeat) node);
      };
    }

    private String repeat(Repeat repeat) {
      String max = repeat.max() == Repeat.UNBOUNDED ? "" : Integer.toString(repeat.max());
      String count = "{" + repeat.min() + "," + max + (repeat.greedy() ? "}" : "}?");
      return "(?:" + write(repeat.body()) + ")" + count;
    }

    private static String ranges(CharSet set) {
      BitSet members = set.members();
      if (members.cardinality() != 1) {
        // No text holds a lone surrogate. With one, a class is never empty, and RE2/J cannot take
        // `[Aa]` for a literal in any case, which it confuses with `A` when it merges alternatives.
        members.set(Character.MIN_SURROGATE);
      }
      StringBuilder written = new StringBuilder("[");
      for (int first = members.nextSetBit(0); first >= 0; ) {
        int end = members.nextClearBit(first);
        written.append("\\x{").append(Integer.toHexString(first));
        written.append("}-\\x{").append(Integer.toHexString(end - 1)).append('}');
        first = members.nextSetBit(end);
      }
      return written.append(']').toString();
    }
  }
}
