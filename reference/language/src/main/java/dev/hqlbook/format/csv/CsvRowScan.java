package dev.hqlbook.format.csv;

import dev.hqlbook.format.utf8.Utf8Input;

/**
 * The separators and line end of one row, found by a scan that needs no dialect. The dialect is
 * detected from it.
 *
 * @param separators the distinct candidates that it has outside quotes
 * @param spaced whether a space follows each of them, but for one that ends the row
 * @param lineEnd empty at the end of the text
 * @param blank whether it has only white space
 * @param bare whether it has only white space and separators
 */
record CsvRowScan(String separators, boolean spaced, String lineEnd, boolean blank, boolean bare) {
  /** The most bytes of a row that are scanned. */
  private static final int LONGEST = 1 << 23;

  /** Moves past a row, looking for these ASCII separators. A quote opens after any of them. */
  static CsvRowScan at(Utf8Input text, String candidates, boolean hasQuotes) {
    StringBuilder found = new StringBuilder();
    int spaces = 0;
    int others = 0;
    boolean blank = true;
    boolean bare = true;
    boolean quoted = false;
    boolean mayOpen = true;
    boolean separated = false;
    String lineEnd = "";
    for (int count = 0; count < LONGEST && lineEnd.isEmpty(); count++) {
      int unit = text.nextByte();
      if (unit < 0) {
        break;
      } else if (!quoted && (unit == '\n' || unit == '\r')) {
        lineEnd = unit == '\n' ? "\n" : text.peek() == '\n' ? "\r\n" : "\r";
        text.seek(text.position() + lineEnd.length() - 1);
      } else {
        spaces += separated && unit == ' ' ? 1 : 0;
        others += separated && unit != ' ' ? 1 : 0;
        boolean quote = hasQuotes && unit == '"' && (quoted || mayOpen);
        quoted ^= quote;
        separated = !quoted && candidates.indexOf(unit) >= 0;
        if (separated && found.indexOf(Character.toString(unit)) < 0) {
          found.append((char) unit);
        }
        mayOpen = quote || separated || (mayOpen && unit == ' ' && spaces > 0 && others == 0);
        blank &= unit == ' ' || unit == '\t';
        bare &= unit == ' ' || unit == '\t' || separated;
      }
    }
    return new CsvRowScan(found.toString(), spaces > 0 && others == 0, lineEnd, blank, bare);
  }
}
