package dev.hqlbook.conformance.book;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hqlbook.conformance.engine.Bytes;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.HexFormat;
import java.util.regex.Pattern;

/**
 * Encodes and decodes bytes as printable text: {@code \t}, {@code \r}, {@code \\} and {@code \xNN}
 * ({@code book/harness/examples.md}).
 */
public final class Escapes {
  /** Ends a line that is spelt so. */
  public static final String MARK = " (esc)";

  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  /** The first sign of a command to a CI server: GitHub's two forms, Azure's and TeamCity's. */
  private static final Pattern CI_COMMAND =
      Pattern.compile("(?m)#(?=#(?:vso|teamcity)?\\[)|^(\\h*+):(?=:)");

  private Escapes() {}

  /** One line, with all escaped that could not be seen: controls, broken UTF-8, trailing spaces. */
  public static String encode(Bytes line) {
    StringBuilder text = new StringBuilder();
    ByteBuffer bytes = ByteBuffer.wrap(line.toArray());
    CharBuffer chars = CharBuffer.allocate(line.size());
    CharsetDecoder decoder = UTF_8.newDecoder();
    while (bytes.hasRemaining()) {
      boolean broken = decoder.reset().decode(bytes, chars.clear(), true).isError();
      chars.flip().codePoints().forEach(c -> append(text, c));
      if (broken) {
        text.append("\\x").append(HEX.toHexDigits(bytes.get()));
      }
    }
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) == ' ') {
      end--;
    }
    return text.substring(0, end) + "\\x20".repeat(text.length() - end);
  }

  /** Whether a line can be seen for what it is without escapes. */
  public static boolean isPlain(Bytes line) {
    return encode(line).equals(line.text().replace("\\", "\\\\"));
  }

  /** Text that is safe on a terminal and in XML: what could not be seen is escaped, but for LF. */
  public static String printable(String text) {
    StringBuilder safe = new StringBuilder();
    text.codePoints()
        .forEach(
            c -> {
              if (c == '\n' || c == '\\') {
                safe.append((char) c);
              } else {
                append(safe, c);
              }
            });
    return safe.toString();
  }

  /** Printable text in which a CI server that reads the log finds no command. */
  public static String forLog(String text) {
    return CI_COMMAND
        .matcher(printable(text))
        .replaceAll(sign -> sign.group(1) == null ? "\\\\x23" : "$1\\\\x3A");
  }

  private static void append(StringBuilder text, int c) {
    switch (c) {
      case '\t' -> text.append("\\t");
      case '\r' -> text.append("\\r");
      case '\\' -> text.append("\\\\");
      default -> {
        if (isVisible(c)) {
          text.appendCodePoint(c);
        } else {
          for (byte b : Character.toString(c).getBytes(UTF_8)) {
            text.append("\\x").append(HEX.toHexDigits(b));
          }
        }
      }
    }
  }

  private static boolean isVisible(int c) {
    return switch (Character.getType(c)) {
      case Character.CONTROL,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          false;
      // The joiners are part of how emoji and several scripts are written.
      case Character.FORMAT -> c == 0x200C || c == 0x200D;
      case Character.SPACE_SEPARATOR -> c == ' ' || c == 0x3000;
      default -> c != 0xFFFE && c != 0xFFFF;
    };
  }

  /**
   * The bytes of one line of a fence, decoded if it has the mark.
   *
   * @throws BookException for an escape that is none
   */
  static byte[] decode(String line, SourceText source, int number) {
    if (!line.endsWith(MARK)) {
      return line.getBytes(UTF_8);
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    String text = line.substring(0, line.length() - MARK.length());
    int at = 0;
    for (int slash = text.indexOf('\\'); slash >= 0; slash = text.indexOf('\\', at)) {
      bytes.writeBytes(text.substring(at, slash).getBytes(UTF_8));
      String rest = text.substring(slash + 1, Math.min(slash + 4, text.length()));
      int simple = rest.isEmpty() ? -1 : "tr\\".indexOf(rest.charAt(0));
      if (simple >= 0) {
        bytes.write("\t\r\\".charAt(simple));
        at = slash + 2;
      } else if (rest.matches("x\\p{XDigit}{2}")) {
        bytes.write(HexFormat.fromHexDigits(rest, 1, 3));
        at = slash + 4;
      } else {
        throw source.fault(number, "unknown escape; an (esc) line has \\t, \\r, \\\\ and \\xNN");
      }
    }
    bytes.writeBytes(text.substring(at).getBytes(UTF_8));
    return bytes.toByteArray();
  }
}
