package dev.hqlbook.format.utf8;

import dev.hqlbook.format.bytes.Swar;
import dev.hqlbook.format.utf8.Utf8Input.LineEnds;
import java.util.Arrays;

/** Validates newly read bytes as UTF-8 and finds their line ends, in one pass. */
final class Utf8Scanner {
  private final LineEnds kind;
  private int[] breaks = new int[64];
  private int breakCount;
  private int taken;
  private boolean afterReturn;
  private boolean invalid;

  Utf8Scanner(LineEnds kind) {
    this.kind = kind;
  }

  /**
   * Resumes scanning, and returns the index at which it stops: the end, or a truncated or invalid
   * sequence.
   */
  int scan(byte[] bytes, int from, int end) {
    breakCount = 0;
    taken = 0;
    int at = skipPlain(bytes, from, end);
    while (at < end) {
      int length = bytes[at] >= 0 ? 1 : sequenceAt(bytes, at, end);
      if (length == 0) {
        break;
      }
      if (kind.endsLine(bytes[at], at > from ? bytes[at - 1] == '\r' : afterReturn)) {
        if (breakCount == breaks.length) {
          breaks = Arrays.copyOf(breaks, 2 * breakCount);
        }
        breaks[breakCount++] = at;
      }
      at = skipPlain(bytes, at + length, end);
    }
    afterReturn = at > from ? bytes[at - 1] == '\r' : afterReturn;
    return at;
  }

  /** Whether the last scan stopped at bytes that nothing to come could make valid. */
  boolean foundInvalid() {
    return invalid;
  }

  /** Says that the invalid byte has been replaced, so that scanning can go on. */
  void invalidByteReplaced() {
    invalid = false;
  }

  /** How many lines ended in the last scan. */
  int lineCount() {
    return breakCount;
  }

  /** The index of the last scan's first line end at or after {@code from}, or -1. */
  int lineEndFrom(int from) {
    while (taken < breakCount && breaks[taken] < from) {
      taken++;
    }
    return taken < breakCount ? breaks[taken] : -1;
  }

  static boolean isContinuation(byte unit) {
    return (unit & 0xC0) == 0x80;
  }

  /** Skips ASCII above CR. It may stop early within the last eight bytes. */
  private static int skipPlain(byte[] bytes, int from, int end) {
    int at = from;
    for (; at <= end - Long.BYTES; at += Long.BYTES) {
      long word = Swar.at(bytes, at);
      long marks = Swar.below(word, '\r' + 1) | Swar.notAscii(word);
      if (marks != 0) {
        return at + Swar.first(marks);
      }
    }
    return at;
  }

  /** The length of the multi-byte sequence here, by RFC 3629, or 0 if it is cut off or invalid. */
  private int sequenceAt(byte[] bytes, int at, int end) {
    int lead = bytes[at] & 0xFF;
    int length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    int lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    int highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    invalid = lead < 0xC2 || lead > 0xF4;
    for (int i = 1; i < length && at + i < end; i++) {
      int unit = bytes[at + i] & 0xFF;
      invalid |= i == 1 ? unit < lowest || unit > highest : !isContinuation(bytes[at + i]);
    }
    return invalid || at + length > end ? 0 : length;
  }
}
