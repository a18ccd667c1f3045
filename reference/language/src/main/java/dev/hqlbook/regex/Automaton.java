package dev.hqlbook.regex;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.hqlbook.regex.Node.Repeat;
import dev.hqlbook.runtime.Guard;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A pattern compiled by RE2/J, whose searches are linear whatever the pattern and the text. It is
 * given every class as plain ranges over an {@link Alphabet}, so its own Unicode tables and flags
 * play no part.
 */
final class Automaton {
  private final Alphabet alphabet;
  private final Pattern pattern;

  Automaton(Node root) {
    List<CharSet> sets = new ArrayList<>();
    addSets(root, sets);
    this.alphabet = new Alphabet(sets);
    // RE2/J drops a group under `{0}`, and unless a later one is left, says that it matched at 0.
    this.pattern = Pattern.compile(new Writer().write(root) + "()");
  }

  private static void addSets(Node node, List<CharSet> sets) {
    if (node instanceof Node.OneOf one) {
      sets.add(one.set());
    }
    node.children().forEach(child -> addSets(child, sets));
  }

  /** Puts the first match that starts at {@code from} or later into {@code slots}. */
  boolean find(String text, int from, int[] slots) {
    Matcher matcher = pattern.matcher(new Reduced(text, alphabet));
    if (!matcher.find(from)) {
      return false;
    }
    for (int group = 0; 2 * group < slots.length; group++) {
      slots[2 * group] = matcher.start(group);
      slots[2 * group + 1] = matcher.end(group);
    }
    return true;
  }

  /** A text in the alphabet. Reading it reaches the checkpoint, so a search can be stopped. */
  private record Reduced(String text, Alphabet alphabet) implements CharSequence {
    @Override
    public char charAt(int index) {
      if (index % 64 == 0) {
        Guard.poll();
      }
      if (index > 0 && Character.isSurrogatePair(text.charAt(index - 1), text.charAt(index))) {
        return Character.lowSurrogate(alphabet.representative(text.codePointAt(index - 1)));
      }
      int reduced = alphabet.representative(text.codePointAt(index));
      return Character.isBmpCodePoint(reduced) ? (char) reduced : Character.highSurrogate(reduced);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return new Reduced(text.substring(start, end), alphabet);
    }

    @Override
    public String toString() {
      return new String(codePoints().toArray(), 0, text.codePointCount(0, text.length()));
    }
  }

  /** Writes a tree in RE2's syntax. */
  private final class Writer {
    private final Map<CharSet, String> classes = new HashMap<>();

    String write(Node node) {
      return switch (node.kind()) {
        case ONE_OF -> classes.computeIfAbsent(((Node.OneOf) node).set(), this::ranges);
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

    private String ranges(CharSet set) {
      BitSet members = alphabet.reduce(set);
      StringBuilder written = new StringBuilder();
      if (members.cardinality() == 1) {
        return put(members.nextSetBit(0), written).toString();
      }
      // No text holds a lone surrogate. With one, a class is never empty, and RE2/J cannot take
      // `[Aa]` for a literal in any case, which it confuses with `A` when it merges alternatives.
      members.set(Character.MIN_SURROGATE);
      written.append('[');
      for (int first = members.nextSetBit(0); first >= 0; ) {
        int end = members.nextClearBit(first);
        put(end - 1, put(first, written).append('-'));
        first = members.nextSetBit(end);
      }
      return written.append(']').toString();
    }

    /** Escapes only what it must, since RE2/J's parser slows down sharply on a long pattern. */
    private static StringBuilder put(int codePoint, StringBuilder written) {
      boolean plain =
          codePoint < 0x80
              ? Character.isLetterOrDigit(codePoint)
              : Character.getType(codePoint) != Character.SURROGATE;
      return plain
          ? written.appendCodePoint(codePoint)
          : written.append("\\x{").append(Integer.toHexString(codePoint)).append('}');
    }
  }
}
