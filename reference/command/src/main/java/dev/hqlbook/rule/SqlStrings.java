package dev.hqlbook.rule;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hqlbook.value.Printer;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Decodes the string literals of a query, which use Go's escapes. JSqlParser has other escape
 * rules, so it parses a copy of the query with blank strings, and each string token gets its text
 * from here. See {@code book/sink/sql.md}.
 */
final class SqlStrings {
  /** A string, in group 1, or what may hold a quote that opens none. */
  private static final Pattern QUOTED =
      Pattern.compile(
          "('(?:[^'\\\\]++|\\\\.|'')*+'|\"(?:[^\"\\\\]++|\\\\.|\"\")*+\")"
              + "|`[^`]*+`|(?:--|//)[^\r\n]*+|/\\*.*?(?:\\*/|\\z)|['\"].*+",
          Pattern.DOTALL);

  private static final Pattern PIECE =
      Pattern.compile(
          "\\\\(?:x(?<hex>\\p{XDigit}{2})|(?<octal>[0-3][0-7]{2})"
              + "|(?<point>u\\p{XDigit}{4}|U00\\p{XDigit}{6})|(?<letter>.))|''|\"\"|.",
          Pattern.DOTALL);

  private static final String LETTERS = "abfnrtv\\'\"";
  private static final String MEANINGS = "\007\b\f\n\r\t\013\\'\"";

  private final Queue<String> texts = new ArrayDeque<>();
  private final String blanked;

  SqlStrings(String sql) {
    blanked =
        QUOTED
            .matcher(sql)
            .replaceAll(
                found -> Matcher.quoteReplacement(blank(found.group(), found.group(1) != null)));
  }

  /** The query with every character in its place, and only spaces between single quotes. */
  String blanked() {
    return blanked;
  }

  /** The text of the next string. */
  String next() {
    if (texts.isEmpty()) {
      throw SqlTokens.refusal("a quote is not closed");
    }
    return texts.remove();
  }

  private String blank(String found, boolean isString) {
    if (!isString && (found.startsWith("'") || found.startsWith("\""))) {
      throw SqlTokens.refusal("a quote is not closed");
    } else if (!isString) {
      return found;
    }
    String body = found.substring(1, found.length() - 1);
    texts.add(decoded(body, found.substring(0, 1)));
    return "'"
        + body.chars().mapToObj(c -> c == '\n' ? "\n" : " ").collect(Collectors.joining())
        + "'";
  }

  /** Decodes escapes. As in Go, a hexadecimal or octal escape is one byte of the string's UTF-8. */
  private static String decoded(String body, String quote) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (Matcher piece = PIECE.matcher(body); piece.find(); ) {
      if (piece.group("hex") != null) {
        bytes.write(Integer.parseInt(piece.group("hex"), 16));
      } else if (piece.group("octal") != null) {
        bytes.write(Integer.parseInt(piece.group("octal"), 8));
      } else {
        bytes.writeBytes(text(piece, quote).getBytes(UTF_8));
      }
    }
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes.toByteArray())).toString();
    } catch (CharacterCodingException e) {
      throw SqlTokens.refusal("the escapes in '" + Printer.cut(body) + "' make no UTF-8");
    }
  }

  private static String text(Matcher piece, String quote) {
    String written = piece.group();
    String letter = piece.group("letter");
    if (piece.group("point") != null) {
      int point = Integer.parseInt(written.substring(2), 16);
      if (!Character.isValidCodePoint(point) || Character.getType(point) == Character.SURROGATE) {
        throw SqlTokens.refusal(written + " is no character");
      }
      return Character.toString(point);
    } else if (letter == null) {
      return written.equals(quote + quote) ? quote : written;
    } else if (letter.equals("%") || letter.equals("_")) {
      // Left for LIKE, to which the backslash means that the sign is plain.
      return written;
    } else if (!LETTERS.contains(letter)) {
      throw SqlTokens.refusal(written + " is no escape; write a backslash as \\\\");
    }
    return String.valueOf(MEANINGS.charAt(LETTERS.indexOf(letter)));
  }
}
