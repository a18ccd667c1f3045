package dev.hqlbook.format;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import dev.hqlbook.value.Printer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/**
 * What is wrong with a JSON document, in our words. It comes from reading the document again on its
 * own, so it does not depend on how the bytes arrived or on which keys were wanted.
 *
 * @param offset where the fault is, in bytes from the start of the text
 * @param mayGoOn whether it quotes a word that the text ends within, of which more may be to come
 */
record JsonFault(int offset, String detail, boolean mayGoOn) {
  static JsonFault in(byte[] utf8) {
    String text = new String(utf8, StandardCharsets.UTF_8);
    try (JsonParser parser = JsonTokens.FACTORY.createParser(text.toCharArray())) {
      try {
        parser.nextToken();
        parser.skipChildren().finishToken();
      } catch (JsonProcessingException e) {
        int at = (int) Math.min(text.length(), e.getLocation().getCharOffset());
        return explain(e.getOriginalMessage(), text, at, parser.getParsingContext());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    // The one thing that Jackson refuses in bytes and takes in characters.
    return at(
        text, text.length() - text.stripLeading().length(), "a key has half a surrogate pair");
  }

  private static JsonFault explain(String said, String text, int at, JsonStreamContext within) {
    String close = within.inArray() ? "`]`" : "`}`";
    if (said.startsWith("Unexpected end-of-input")) {
      String open = within.inArray() ? "a list" : within.inObject() ? "a map" : "a value";
      boolean quoted =
          said.contains("closing quote")
              || said.contains("STRING")
              || said.contains("name")
              || said.contains("escape");
      return at(
          text, text.stripTrailing().length(), (quoted ? "a string" : open) + " is not closed");
    } else if (said.contains(" token '") || said.contains("numeric value")) {
      return badWord(text, at);
    } else if (said.startsWith("Illegal unquoted")) {
      boolean lineEnds = text.startsWith("\n", at) || text.startsWith("\r", at);
      String detail = lineEnds ? "is not closed on its line" : "holds " + found(text, at) + " raw";
      return at(text, at, "a string " + detail);
    } else if (said.startsWith("Illegal character")) {
      return at(text, at - 1, found(text, at - 1) + " stands outside a string");
    } else if (said.contains("escape")) {
      return at(text, text.lastIndexOf('\\', at - 1), "a string has an unknown escape");
    }
    String expected;
    if (said.contains("expecting comma") || (said.contains("close marker") && !within.inRoot())) {
      expected = "`,` or " + close;
    } else if (said.contains("colon")) {
      expected = "`:`";
    } else if (said.contains("double-quote")) {
      expected = "a key in double quotes";
    } else if (said.contains("comment")) {
      return at(text, at, "JSON has no comments");
    } else if (said.contains("root-level")) {
      return badWord(text, at);
    } else {
      expected = "a value";
    }
    return at(text, at, "expected " + expected + ", found " + found(text, at));
  }

  /** Jackson points into or just past a bad word or number. We point at its start. */
  private static JsonFault badWord(String text, int near) {
    int start = near;
    while (start > 0 && isInWord(text.charAt(start - 1))) {
      start--;
    }
    int stop = near;
    while (stop < text.length() && isInWord(text.charAt(stop))) {
      stop++;
    }
    String word = text.substring(start, stop);
    if (word.isEmpty() || !isVisible(word.codePointAt(0))) {
      return at(text, start, "expected a value, found " + found(text, start));
    }
    String kind = "+-.0123456789".indexOf(word.charAt(0)) >= 0 ? "number" : "value";
    String shown = Printer.cut(word);
    JsonFault fault = at(text, start, "`" + shown + "` is not a " + kind);
    return new JsonFault(fault.offset, fault.detail, stop == text.length() && shown.equals(word));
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

  private static JsonFault at(String text, int index, String detail) {
    return new JsonFault(
        text.substring(0, index).getBytes(StandardCharsets.UTF_8).length, detail, false);
  }
}
