package dev.hqlbook.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.hqlbook.value.Printer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/**
 * The place and cause of a syntax error in a JSON document ({@code book/io/formats-json.md}).
 * Jackson finds where parsing stops, and the text there gives the cause. The document is parsed
 * again on its own, so the message does not depend on how the bytes arrived or which keys were
 * wanted.
 *
 * @param offset where the error is, in bytes from the start of the text
 * @param mayGoOn whether the message quotes a word at the end of the text, which more input could
 *     make longer
 */
record JsonSyntaxError(int offset, String detail, boolean mayGoOn) {
  static JsonSyntaxError in(byte[] utf8) {
    String text = new String(utf8, StandardCharsets.UTF_8);
    try (JsonParser parser = JsonTokens.FACTORY.createParser(text.toCharArray())) {
      int accepted = 0;
      try {
        do {
          // Jackson reads a key together with the start of its value.
          if (parser.nextToken() != JsonToken.FIELD_NAME) {
            parser.finishToken();
            accepted = (int) parser.currentLocation().getCharOffset();
          }
        } while (!parser.getParsingContext().inRoot());
      } catch (JsonProcessingException e) {
        int stop = (int) Math.min(text.length(), e.getLocation().getCharOffset());
        if (e.getOriginalMessage().contains("surrogate")) {
          return halfAPair(text);
        }
        return explain(
            text, accepted, stop, parser.getParsingContext(), e instanceof JsonEOFException);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    // This is the one error that Jackson may find in bytes but not in characters.
    return halfAPair(text);
  }

  private static JsonSyntaxError halfAPair(String text) {
    return at(
        text, text.length() - text.stripLeading().length(), "a key has half a surrogate pair");
  }

  /**
   * Finds the cause between the end of the last accepted value or bracket and the place where
   * Jackson stopped. At most a comma, a key, a colon and the start of a value lie there.
   */
  private static JsonSyntaxError explain(
      String text, int accepted, int stop, JsonStreamContext within, boolean truncated) {
    char previous = accepted > 0 ? text.charAt(accepted - 1) : ':';
    boolean afterKey = false;
    int at = accepted;
    for (; at < stop && " \t\r\n,:\"".indexOf(text.charAt(at)) >= 0; at++) {
      if (text.charAt(at) == '"') {
        int lastEscape = -1;
        for (at++; at < stop && text.charAt(at) != '"'; at++) {
          if (text.charAt(at) == '\\') {
            lastEscape = at++;
          }
        }
        if (at >= stop) {
          return badString(text, stop, lastEscape);
        }
      }
      if (text.charAt(at) > ' ') {
        previous = text.charAt(at);
        afterKey = previous == '"';
      }
    }
    if (truncated || at == text.length()) {
      return notClosed(text, within.inArray() ? "a list" : within.inObject() ? "a map" : "a value");
    }
    char first = text.charAt(at);
    if (first < ' ') {
      return at(text, at, found(text, at) + " stands outside a string");
    } else if (first == '/') {
      return at(text, at, "JSON has no comments");
    }
    String expected;
    if (afterKey) {
      expected = "`:`";
    } else if (previous == '{' || (previous == ',' && within.inObject())) {
      expected = "a key in double quotes";
    } else if ("[,:".indexOf(previous) < 0) {
      expected = within.inArray() ? "`,` or `]`" : "`,` or `}`";
    } else if (isInWord(first) && isVisible(text.codePointAt(at))) {
      return badWord(text, at);
    } else {
      expected = "a value";
    }
    return at(text, at, "expected " + expected + ", found " + found(text, at));
  }

  /** The error of a string in which Jackson stopped. {@code lastEscape} is -1 if it has none. */
  private static JsonSyntaxError badString(String text, int stop, int lastEscape) {
    if (stop == text.length()) {
      return notClosed(text, "a string");
    } else if (lastEscape >= 0
        && stop < lastEscape + (text.startsWith("u", lastEscape + 1) ? 6 : 2)) {
      return at(text, lastEscape, "a string has an unknown escape");
    }
    boolean lineEnds = text.charAt(stop) == '\n' || text.charAt(stop) == '\r';
    String detail = lineEnds ? "is not closed on its line" : "holds " + found(text, stop) + " raw";
    return at(text, stop, "a string " + detail);
  }

  /** The error of a misspelt number, {@code true}, {@code false} or {@code null}. */
  private static JsonSyntaxError badWord(String text, int start) {
    int stop = start;
    while (stop < text.length() && isInWord(text.charAt(stop))) {
      stop++;
    }
    String word = text.substring(start, stop);
    String kind = "+-.0123456789".indexOf(word.charAt(0)) >= 0 ? "number" : "value";
    String shown = Printer.cut(word);
    JsonSyntaxError fault = at(text, start, "`" + shown + "` is not a " + kind);
    return new JsonSyntaxError(
        fault.offset, fault.detail, stop == text.length() && shown.equals(word));
  }

  private static JsonSyntaxError notClosed(String text, String what) {
    return at(text, text.stripTrailing().length(), what + " is not closed");
  }

  private static boolean isInWord(char unit) {
    return unit > ' ' && "{}[],:\"".indexOf(unit) < 0;
  }

  private static String found(String text, int at) {
    if (at >= text.length()) {
      return "the end";
    }
    int point = text.codePointAt(at);
    return isVisible(point)
        ? "`" + Character.toString(point) + "`"
        : "U+" + HexFormat.of().withUpperCase().toHexDigits(text.charAt(at));
  }

  private static boolean isVisible(int point) {
    return !Character.isISOControl(point)
        && !Character.isSpaceChar(point)
        && Character.getType(point) != Character.FORMAT;
  }

  private static JsonSyntaxError at(String text, int index, String detail) {
    return new JsonSyntaxError(
        text.substring(0, index).getBytes(StandardCharsets.UTF_8).length, detail, false);
  }
}
