package dev.hqlbook.library.text;

import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.CallArguments;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.text.CellText;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * Built-ins that split a string into a list, and join a list into a string. See {@code
 * book/language/strings.md}.
 */
public final class Splitting {
  private Splitting() {}

  public static Family family() {
    Family family = new Family("Splitting and joining strings");
    family.function(
        "split(text: String, separator: String, limit: Int = 0): List<String>",
        "The pieces between separators, empty ones too. An empty separator splits into"
            + " characters. A limit above 0 caps the pieces, and the last holds the rest.",
        call -> new ListValue(split(call.string(0), call.string(1), CallArguments.count(call, 2))));
    family.function(
        "chars(text: String): List<String>",
        "Each character as a string.",
        call -> new ListValue(split(call.string(0), "", 0)));
    family.function(
        "words(text: String): List<String>", "The runs between whitespace.", Splitting::words);
    family.function(
        "lines(text: String): List<String>",
        "The lines without their LF or CRLF. A final line break adds no empty line.",
        Splitting::lines);
    family.function(
        "bytes(text: String): List<Int>", "The UTF-8 bytes, from 0 to 255.", Splitting::bytes);
    family.fold(
        "join(values: Seq<String>, separator: String): String",
        "The strings with the separator between them.",
        call -> join(call.string(1)));
    return family;
  }

  private static List<Value> split(String text, String separator, long limit) {
    List<Value> pieces = new ArrayList<>();
    if (text.isEmpty() && separator.isEmpty()) {
      return pieces;
    }
    SubstringSearch needle = new SubstringSearch(separator);
    int start = 0;
    while (pieces.size() + 1 != limit) {
      int end = separator.isEmpty() ? text.offsetByCodePoints(start, 1) : needle.first(text, start);
      if (end < 0 || end == text.length()) {
        break;
      }
      add(pieces, text, start, end);
      start = end + separator.length();
    }
    add(pieces, text, start, text.length());
    return pieces;
  }

  private static Value words(Call call) {
    String text = call.string(0);
    List<Value> words = new ArrayList<>();
    int start = 0;
    for (int end = 0; end <= text.length(); end++) {
      if (end == text.length() || CellText.isSpace(text.charAt(end))) {
        if (end > start) {
          add(words, text, start, end);
        }
        start = end + 1;
      }
    }
    return new ListValue(words);
  }

  private static Value lines(Call call) {
    String text = call.string(0);
    List<Value> lines = new ArrayList<>();
    int start = 0;
    while (start < text.length()) {
      int feed = text.indexOf('\n', start);
      int end = feed < 0 ? text.length() : feed;
      add(lines, text, start, text.startsWith("\r\n", end - 1) ? end - 1 : end);
      start = end + 1;
    }
    return new ListValue(lines);
  }

  private static void add(List<Value> pieces, String text, int start, int end) {
    Guard.poll();
    Guard.requireElements(pieces.size() + 1L);
    pieces.add(new StringValue(text.substring(start, end)));
  }

  private static Value bytes(Call call) {
    Guard.requireElements(call.string(0).length());
    byte[] encoded = call.string(0).getBytes(StandardCharsets.UTF_8);
    Guard.requireElements(encoded.length);
    List<Value> bytes = new ArrayList<>(encoded.length);
    for (byte each : encoded) {
      bytes.add(new IntValue(Byte.toUnsignedInt(each)));
    }
    return new ListValue(bytes);
  }

  private static Fold join(String separator) {
    StringBuilder joined = new StringBuilder();
    String[] before = {""};
    return Fold.of(
        value -> {
          String piece = ((StringValue) value).value();
          Guard.requireCharacters((long) joined.length() + before[0].length() + piece.length());
          joined.append(before[0]).append(piece);
          before[0] = separator;
          return true;
        },
        () -> new StringValue(joined.toString()));
  }
}
