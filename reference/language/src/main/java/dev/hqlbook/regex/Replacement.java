package dev.hqlbook.regex;

import dev.hqlbook.runtime.Guard;
import java.util.ArrayList;
import java.util.List;

/**
 * The text that replaces a match, in which {@code $} names a group. See {@code
 * book/library/regex.md}.
 */
public final class Replacement {
  private static final int NO_GROUP = -1;

  /** Some text, then a group or {@link #NO_GROUP}. */
  private record Part(String text, int group) {}

  private final Regex regex;
  private final List<Part> parts = new ArrayList<>();
  private int lastGroup;

  public Replacement(Regex regex, String template) {
    this.regex = regex;
    int lastBrace = template.lastIndexOf('}');
    int at = 0;
    for (int dollar; (dollar = template.indexOf('$', at)) >= 0; ) {
      boolean braced = template.startsWith("{", dollar + 1) && lastBrace > dollar;
      int end = braced ? template.indexOf('}', dollar) : nameEnd(template, dollar + 1);
      if (end == dollar + 1) {
        parts.add(new Part(template.substring(at, end), NO_GROUP));
        at = template.startsWith("$", end) ? end + 1 : end;
      } else {
        int group = group(template.substring(dollar + (braced ? 2 : 1), end));
        parts.add(new Part(template.substring(at, dollar), group));
        lastGroup = Math.max(lastGroup, group);
        at = braced ? end + 1 : end;
      }
    }
    parts.add(new Part(template.substring(at), NO_GROUP));
  }

  /** The text with its first matches replaced, up to {@code most} of them. */
  public String apply(String text, int most) {
    MatchIterator matches = regex.in(text, lastGroup);
    StringBuilder result = new StringBuilder();
    int copied = 0;
    for (int done = 0; done < most && matches.next(); done++) {
      result.append(text, copied, matches.start());
      for (Part part : parts) {
        String group = part.group == NO_GROUP ? null : matches.group(part.group);
        result.append(part.text).append(group == null ? "" : group);
        Guard.requireCharacters(result.length());
      }
      copied = matches.end();
    }
    Guard.requireCharacters((long) result.length() + text.length() - copied);
    return result.append(text, copied, text.length()).toString();
  }

  private static int nameEnd(String template, int start) {
    int end = start;
    while (end < template.length() && CharClasses.isAsciiWord(template.charAt(end))) {
      end++;
    }
    return end;
  }

  private int group(String name) {
    int number = 0;
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (c < '0' || c > '9') {
        return regex.names().getOrDefault(name, NO_GROUP);
      }
      number = Math.min(number * 10 + c - '0', regex.groups() + 1);
    }
    return name.isEmpty() || number > regex.groups() ? NO_GROUP : number;
  }
}
