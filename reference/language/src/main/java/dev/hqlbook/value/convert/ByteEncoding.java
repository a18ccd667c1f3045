package dev.hqlbook.value.convert;

import dev.hqlbook.runtime.Guard;
import dev.hqlbook.value.BytesValue;
import dev.hqlbook.value.Opaque;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * A way to write octets as text. The JDK's decoders are lenient and name no position, so each text
 * is validated here first. See {@code book/library/bytes.md}.
 */
public enum ByteEncoding implements Opaque {
  HEX("Hex"),
  BASE64("Base64"),
  BASE64_URL("Base64Url"),
  PERCENT("Percent");

  /** What {@link #firstInvalid} gives for valid text. */
  private static final int VALID = -1;

  private static final String ALPHANUMERIC =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

  private final String shown;

  ByteEncoding(String shown) {
    this.shown = shown;
  }

  @Override
  public String show() {
    return shown;
  }

  public String encode(byte[] octets) {
    Guard.requireCharacters(octets.length);
    String text =
        switch (this) {
          case HEX -> HexFormat.of().formatHex(octets);
          case BASE64 -> Base64.getEncoder().encodeToString(octets);
          case BASE64_URL -> Base64.getUrlEncoder().withoutPadding().encodeToString(octets);
          case PERCENT -> percentEncode(octets);
        };
    Guard.requireCharacters(text.length());
    return text;
  }

  /** The octets that the text stands for, or null if it is not valid. */
  public @Nullable BytesValue decode(String text) {
    if (firstInvalid(text) != VALID) {
      return null;
    }
    return new BytesValue(
        switch (this) {
          case HEX -> HexFormat.of().parseHex(text);
          case BASE64 -> Base64.getDecoder().decode(text);
          case BASE64_URL -> Base64.getUrlDecoder().decode(text);
          case PERCENT -> percentDecode(text.getBytes(StandardCharsets.UTF_8));
        });
  }

  /** Where invalid text goes wrong, in code points; its length if only that or its padding is. */
  public int firstInvalid(String text) {
    return switch (this) {
      case HEX -> invalidHex(text);
      case BASE64 -> invalidBase64(text, "+/", true);
      case BASE64_URL -> invalidBase64(text, "-_", false);
      case PERCENT -> invalidEscape(text);
    };
  }

  private static int invalidHex(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (!isHexDigit(text, i)) {
        return i;
      }
    }
    return text.length() % 2 == 0 ? VALID : text.length();
  }

  private static int invalidBase64(String text, String symbols, boolean needsPadding) {
    int digits = 0;
    while (digits < text.length() && isBase64Digit(text.charAt(digits), symbols)) {
      digits++;
    }
    int end = digits;
    while (text.startsWith("=", end)) {
      end++;
    }
    if (end < text.length()) {
      // Before more digits, it is the padding that is out of place.
      return isBase64Digit(text.charAt(end), symbols) ? digits : end;
    }
    int missing = -digits & 3;
    if (missing == 3 || (end - digits != missing && (needsPadding || end > digits))) {
      return text.length();
    }
    // Each missing digit leaves two bits of the last one unused, and those must be zero.
    int last = missing == 0 ? 0 : (ALPHANUMERIC + symbols).indexOf(text.charAt(digits - 1));
    return last % (1 << (2 * missing)) == 0 ? VALID : digits - 1;
  }

  private static int invalidEscape(String text) {
    for (int i = text.indexOf('%'); i >= 0; i = text.indexOf('%', i + 1)) {
      if (!isHexDigit(text, i + 1) || !isHexDigit(text, i + 2)) {
        return text.codePointCount(0, i);
      }
    }
    return VALID;
  }

  private static String percentEncode(byte[] octets) {
    HexFormat upperCase = HexFormat.of().withUpperCase();
    StringBuilder text = new StringBuilder();
    for (byte octet : octets) {
      if (isAlphanumeric(octet) || "-._~".indexOf(octet) >= 0) {
        text.append((char) octet);
      } else {
        upperCase.toHexDigits(text.append('%'), octet);
      }
    }
    return text.toString();
  }

  private static byte[] percentDecode(byte[] text) {
    ByteArrayOutputStream octets = new ByteArrayOutputStream(text.length);
    int at = 0;
    while (at < text.length) {
      if (text[at] == '%') {
        octets.write(
            16 * HexFormat.fromHexDigit(text[at + 1]) + HexFormat.fromHexDigit(text[at + 2]));
        at += 3;
      } else {
        octets.write(text[at++]);
      }
    }
    return octets.toByteArray();
  }

  private static boolean isHexDigit(String text, int at) {
    return at < text.length() && HexFormat.isHexDigit(text.charAt(at));
  }

  private static boolean isBase64Digit(char c, String symbols) {
    return isAlphanumeric(c) || symbols.indexOf(c) >= 0;
  }

  private static boolean isAlphanumeric(int c) {
    return c >= 0 && c < 0x80 && Character.isLetterOrDigit(c);
  }
}
