package dev.hqlbook.format.xlsx;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The escape {@code _xHHHH_}, with which a workbook holds the characters that XML cannot (ECMA-376,
 * part 1, 22.9.2.19). The library leaves escapes in what it reads, and drops such characters from
 * what it writes.
 */
final class CellEscapes {
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
  private static final Pattern UNSAFE =
      Pattern.compile("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{4})");

  private CellEscapes() {}

  static String decode(String text) {
    if (!text.contains("_x")) {
      return text;
    }
    return ESCAPE
        .matcher(text)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    Character.toString(HexFormat.fromHexDigits(found.group(1)))));
  }

  static String encode(String text) {
    if (text.chars().noneMatch(c -> c < ' ' || c == '_' || c >= 0xFFFE)) {
      return text;
    }
    HexFormat hex = HexFormat.of().withUpperCase();
    return UNSAFE
        .matcher(text)
        .replaceAll(found -> "_x" + hex.toHexDigits(found.group().charAt(0)) + "_");
  }
}
