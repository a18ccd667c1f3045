package dev.hqlbook.regex;

import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A compiled pattern, which any number of threads may use at once. See {@code
 * book/library/regex.md}.
 */
public final class Regex {
  private static final String SPECIAL = "\\.+*?()|[]{}^$#&-~";

  private final PatternParser.Parsed parsed;
  private final @Nullable Instructions instructions;

  /** Built on first need, since most patterns never load RE2/J. */
  private @Nullable Automaton automaton;

  /** Compiles a pattern, or throws {@link BadPattern}. */
  public Regex(String pattern) {
    this.parsed = PatternParser.parse(pattern);
    this.instructions = Instructions.of(parsed.root());
  }

  /** The pattern that matches exactly this text. */
  public static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      escaped.append(SPECIAL.indexOf(c) < 0 ? "" : "\\").append(c);
    }
    return escaped.toString();
  }

  /** How many capturing groups there are. */
  public int groups() {
    return parsed.groups();
  }

  /** The number of each named group, in the order in which they open. */
  public Map<String, Integer> names() {
    return Collections.unmodifiableMap(parsed.names());
  }

  /** The matches in a text, with the groups up to {@code lastGroup}. Fewer are found sooner. */
  public MatchIterator in(String text, int lastGroup) {
    return new MatchIterator(this, instructions, text, lastGroup);
  }

  synchronized Automaton automaton() {
    if (automaton == null) {
      automaton = new Automaton(parsed.root());
    }
    return automaton;
  }
}
