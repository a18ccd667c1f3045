package dev.hqlbook.cli;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;

/** Adds a terminal's colours to JSON as it is written: keys, strings and other scalars. */
final class JsonColours {
  private static final String KEY = "\033[1;34m";
  private static final String STRING = "\033[32m";
  private static final String SCALAR = "\033[36m";
  private static final String PLAIN = "\033[0m";

  /** The opening bracket of each array or object that the text is in. */
  private final StringBuilder open = new StringBuilder();

  private boolean keyIsNext;
  private boolean inString;
  private boolean escaped;
  private boolean inScalar;

  /** The next bytes of the text, which may begin and end anywhere. */
  byte[] paint(byte[] json, int offset, int length) {
    ByteArrayOutputStream out = new ByteArrayOutputStream(2 * length);
    for (int i = offset; i < offset + length; i++) {
      if (inString) {
        out.write(json[i]);
        inString = escaped || json[i] != '"';
        escaped = !escaped && json[i] == '\\';
        put(inString ? "" : PLAIN, out);
      } else {
        put(colourBefore((char) json[i]), out);
        out.write(json[i]);
      }
    }
    return out.toByteArray();
  }

  private String colourBefore(char next) {
    boolean wasInScalar = inScalar;
    inScalar = "\"{}[],: \n".indexOf(next) < 0;
    switch (next) {
      case '"' -> {
        inString = true;
        return keyIsNext ? KEY : STRING;
      }
      case '{', '[' -> keyIsNext = open.append(next).charAt(open.length() - 1) == '{';
      case '}', ']' -> {
        open.setLength(Math.max(0, open.length() - 1));
        keyIsNext = false;
      }
      case ',' -> keyIsNext = !open.isEmpty() && open.charAt(open.length() - 1) == '{';
      case ':' -> keyIsNext = false;
      default -> {}
    }
    return inScalar == wasInScalar ? "" : inScalar ? SCALAR : PLAIN;
  }

  private static void put(String code, ByteArrayOutputStream out) {
    out.writeBytes(code.getBytes(StandardCharsets.US_ASCII));
  }
}
