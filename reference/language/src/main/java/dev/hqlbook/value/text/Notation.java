package dev.hqlbook.value.text;

import org.jspecify.annotations.Nullable;

/**
 * How a file writes numbers: its decimal mark and its thousands separator. Each of its cells
 * carries this, and other text is {@link #UNSTATED}. Unless the decimal mark is stated, it is the
 * later of the two in a number that has both. See {@code book/io/typed-reads.md}.
 */
public enum Notation implements Provenance {
  /** A lone point is the decimal mark, and a comma alone is in doubt. */
  UNSTATED,
  /** In a file separated by semicolons either mark is the decimal one, unless it could group. */
  SEMICOLONS,
  /** {@code decimal = "."}: commas group thousands. */
  POINT,
  /** {@code decimal = ","}: points group thousands. */
  COMMA;

  /**
   * The notation of a file.
   *
   * @param decimal the mark that the program stated, if it did
   */
  public static Notation of(String delimiter, @Nullable String decimal) {
    if (decimal != null) {
      return decimal.equals(",") ? COMMA : POINT;
    }
    return delimiter.strip().equals(";") ? SEMICOLONS : UNSTATED;
  }

  /** Trimmed text as {@link NumberText} reads it, or null if it is no number in this notation. */
  public @Nullable String standard(String text) {
    int point = text.lastIndexOf('.');
    int comma = text.lastIndexOf(',');
    boolean decimalComma =
        switch (this) {
          case UNSTATED -> point >= 0 && comma > point;
          case SEMICOLONS -> comma > point;
          case POINT -> false;
          case COMMA -> true;
        };
    boolean grouped = (decimalComma ? point : comma) >= 0;
    if (!isStated() && (point < 0 || comma < 0)) {
      boolean couldGroup = this == SEMICOLONS && point >= 0 && isGrouped(text, text.length(), '.');
      if (grouped || couldGroup) {
        return null;
      }
    }
    String standard = text;
    if (grouped) {
      int mark = decimalComma ? comma : point;
      char group = decimalComma ? '.' : ',';
      if (!isGrouped(text, mark < 0 ? text.length() : mark, group)) {
        return null;
      }
      standard = text.replace(String.valueOf(group), "");
    }
    standard = decimalComma ? standard.replace(',', '.') : standard;
    return NumberText.isNumber(standard) ? standard : null;
  }

  public boolean isStated() {
    return this == POINT || this == COMMA;
  }

  /** Whether the marks all lie before {@code end}, and separate thousands, or Indian lakhs. */
  private static boolean isGrouped(String text, int end, char mark) {
    int start = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
    int first = text.indexOf(mark);
    int last = text.lastIndexOf(mark);
    if (last != end - 4 || first <= start || first > start + 3 || text.charAt(start) == '0') {
      return false;
    }
    int width = first == last ? 4 : text.indexOf(mark, first + 1) - first;
    for (int i = start; i < end; i++) {
      char c = text.charAt(i);
      boolean parts = i >= first && i <= last && (i - first) % width == 0;
      if (parts ? c != mark : c < '0' || c > '9') {
        return false;
      }
    }
    return width == 4 || (width == 3 && first <= start + 2);
  }
}
