package dev.hqlbook.format;

import java.io.IOException;
import java.io.PushbackReader;
import java.io.Reader;

/**
 * Hides each CR that is no part of a CRLF. Where lines end in LF it belongs to a cell, but FastCSV
 * would end a row there, and has no option against that.
 */
final class StrayReturns extends Reader {
  /** Unpaired, this surrogate is in no decoded text. */
  private static final char HIDDEN = '\uD80D';

  private final PushbackReader text;
  private boolean found;
  private long restored;

  StrayReturns(Reader text) {
    this.text = new PushbackReader(text);
  }

  @Override
  public int read(char[] into, int offset, int length) throws IOException {
    int count = text.read(into, offset, length);
    if (count <= 0) {
      return count;
    }
    int last = offset + count - 1;
    for (int i = offset; i < last; i++) {
      if (into[i] == '\r' && into[i + 1] != '\n') {
        hide(into, i);
      }
    }
    if (into[last] != '\r') {
      return count;
    } else if (count > 1) {
      // The next character decides, and the rows before this one must not wait for it.
      text.unread('\r');
      return count - 1;
    }
    int next = text.read();
    if (next >= 0) {
      text.unread(next);
      if (next != '\n') {
        hide(into, last);
      }
    }
    return 1;
  }

  /** A cell as it was written. */
  String restore(String cell) {
    if (!found || cell.indexOf(HIDDEN) < 0) {
      return cell;
    }
    StringBuilder written = new StringBuilder();
    for (int point : cell.codePoints().toArray()) {
      restored += point == HIDDEN ? 1 : 0;
      written.appendCodePoint(point == HIDDEN ? '\r' : point);
    }
    return written.toString();
  }

  /** How many have been restored. Messages count each as a line, as editors do. */
  long restored() {
    return restored;
  }

  @Override
  public void close() throws IOException {
    text.close();
  }

  private void hide(char[] characters, int index) {
    characters[index] = HIDDEN;
    found = true;
  }
}
