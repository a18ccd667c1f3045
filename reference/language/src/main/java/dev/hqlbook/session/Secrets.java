package dev.hqlbook.session;

import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.diagnostic.SourceDiagnostic;
import dev.hqlbook.format.json.JsonText;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.StringValue;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Keeps the environment variables that a session has read out of its diagnostics, which end up in
 * logs. It works on the finished text, so that no message anywhere has to remember to.
 */
public final class Secrets {
  /** This many characters in a row of a value are hidden, as a program may split it. */
  private static final int PIECE = 8;

  /** A shorter value, such as 1, is too common to be hidden anywhere but among data. */
  private static final int DISTINCTIVE = 4;

  private static final Set<Note> DATA_NOTES = Set.of(Note.ELEMENT, Note.BINDINGS);

  private record Match(String variable, int length) {}

  private final Map<String, String> values = new LinkedHashMap<>();

  /** Each way in which a message may spell a value, with its variable. Made when first needed. */
  private final Map<String, String> spellings = new LinkedHashMap<>();

  private final Set<String> pieces = new HashSet<>();

  /** Says that the program has read this variable. */
  public void add(String variable, String value) {
    if (!value.isBlank() && values.put(variable, value) == null) {
      spellings.clear();
    }
  }

  /** The diagnostic with {@code <env NAME>} in place of each value. */
  public SourceDiagnostic hiddenIn(SourceDiagnostic diagnostic) {
    if (values.isEmpty()) {
      return diagnostic;
    }
    if (spellings.isEmpty()) {
      values.forEach(this::spell);
    }
    Map<Note, String> notes = new EnumMap<>(Note.class);
    diagnostic
        .notes()
        .forEach((note, text) -> notes.put(note, hide(text, DATA_NOTES.contains(note))));
    return diagnostic.saying(hide(diagnostic.message(), false), notes);
  }

  private void spell(String variable, String value) {
    String json = jsonEscaped(value);
    String literal = unquoted(Printer.quoted(value));
    for (String spelling : List.of(value, value.strip(), json, literal, jsonEscaped(json))) {
      spellings.putIfAbsent(spelling, variable);
      for (int at = 0; at + PIECE <= spelling.length(); at++) {
        pieces.add(spelling.substring(at, at + PIECE));
      }
    }
  }

  private String hide(String text, boolean allData) {
    StringBuilder shown = new StringBuilder();
    boolean quoted = false;
    int at = 0;
    while (at < text.length()) {
      // A note of values has prose too, as in "position 1".
      boolean inProse = isInWord(text, at - 2) && text.startsWith(" ", at - 1);
      Match match = longest(text, at, quoted || (allData && !inProse));
      if (match.length > 0) {
        shown.append("<env ").append(match.variable).append('>');
        at += match.length;
      } else {
        char next = text.charAt(at++);
        quoted ^= next == '"' && !text.startsWith("\\", at - 2);
        shown.append(next);
      }
    }
    return shown.toString();
  }

  /** The longest stretch from {@code at} to hide. A value's start goes before another's middle. */
  private Match longest(String text, int at, boolean amongData) {
    Match best = new Match("", 0);
    for (Map.Entry<String, String> entry : spellings.entrySet()) {
      int length = shared(text, at, entry.getKey(), 0);
      if (length > best.length && reveals(text, at, length, entry.getKey(), amongData)) {
        best = new Match(entry.getValue(), length);
      }
    }
    String piece = text.substring(at, Math.min(text.length(), at + PIECE));
    if (!pieces.contains(piece)) {
      return best;
    }
    for (Map.Entry<String, String> entry : spellings.entrySet()) {
      String spelling = entry.getKey();
      int from = spelling.indexOf(piece);
      while (from >= 0 && best.length < Math.min(spelling.length() - from, text.length() - at)) {
        int length = shared(text, at, spelling, from);
        best = length > best.length ? new Match(entry.getValue(), length) : best;
        from = spelling.indexOf(piece, from + 1);
      }
    }
    return best;
  }

  /**
   * Whether this much of a spelling's start is all of it, all that a cut has left of it, or the
   * word of it at which a parser gave up.
   */
  private static boolean reveals(
      String text, int at, int length, String spelling, boolean amongData) {
    boolean inQuotes = isQuote(text, at - 1) && isQuote(text, at + length);
    if (length < spelling.length()) {
      return (length > 1 && text.startsWith("…", at + length))
          || (length >= DISTINCTIVE && inQuotes);
    }
    boolean isWord = !isInWord(text, at - 1) && !isInWord(text, at + length);
    return length >= DISTINCTIVE || inQuotes || (amongData && isWord);
  }

  private static int shared(String text, int at, String spelling, int from) {
    int most = Math.min(text.length() - at, spelling.length() - from);
    int length = 0;
    while (length < most && text.charAt(at + length) == spelling.charAt(from + length)) {
      length++;
    }
    return length;
  }

  private static boolean isInWord(String text, int at) {
    return at >= 0 && at < text.length() && Character.isLetterOrDigit(text.charAt(at));
  }

  private static boolean isQuote(String text, int at) {
    return at >= 0 && at < text.length() && "'`\"".indexOf(text.charAt(at)) >= 0;
  }

  private static String jsonEscaped(String text) {
    return unquoted(JsonText.compact(new StringValue(text)));
  }

  private static String unquoted(String literal) {
    return literal.substring(1, literal.length() - 1);
  }
}
