package dev.hqlbook.value.operator;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.value.Cells;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * Validates and parses the keys of one sort, minimum or maximum. Each key is checked against the
 * earlier ones, so that the element whose key has no order is the one that fails. The result is a
 * rank, in which a cell is already parsed. See {@code book/language/ordering.md} and {@code
 * book/io/cells.md}.
 */
public final class SortKeys {
  private static final StringValue EMPTY = new StringValue("");

  private final boolean textAfterNumbers;

  // The first key of each kind.
  private @Nullable Value plain;
  private @Nullable StringValue numberCell;
  private @Nullable StringValue textCell;
  private @Nullable StringValue doubtfulCell;

  private SortKeys(boolean textAfterNumbers) {
    this.textAfterNumbers = textAfterNumbers;
  }

  public static SortKeys forSorting() {
    return new SortKeys(true);
  }

  /**
   * Keys for a minimum or maximum. They refuse a column of numbers and other text, in which {@code
   * N/A} would be greatest.
   */
  public static SortKeys forExtremes() {
    return new SortKeys(false);
  }

  /** Compares two ranks: absent, then empty text, then numbers, then all else. */
  public static int compare(Value a, Value b) {
    if (a instanceof StringValue left && b instanceof StringValue right) {
      return Order.compareText(left.value(), right.value());
    }
    int bands = Integer.compare(band(a), band(b));
    return bands != 0 ? bands : Order.compare(a, b);
  }

  private static int band(Value rank) {
    if (rank instanceof StringValue text) {
      return text.value().isEmpty() ? 1 : 3;
    }
    return Order.isNumber(rank) ? 2 : Some.isAbsent(rank) ? 0 : 4;
  }

  /** The rank of the next key. */
  public Value rank(Value wrapped) {
    Value key = Some.unwrap(wrapped);
    if (key instanceof StringValue cell && cell.isCell()) {
      return rankOfCell(cell);
    }
    if (!Some.isAbsent(key)) {
      if (plain == null) {
        plain = key;
        requireOneOrder();
      }
      Order.compare(plain, key);
    }
    return key;
  }

  private Value rankOfCell(StringValue cell) {
    if (textCell != null && Cells.isWord(cell)) {
      return cell;
    }
    Value number = cell.number();
    if (number != null) {
      if (numberCell == null) {
        numberCell = cell;
        requireOneOrder();
      }
      return number;
    } else if (Cells.isEmpty(cell)) {
      return EMPTY;
    }
    if (Cells.isInDoubt(cell)) {
      doubtfulCell = doubtfulCell == null ? cell : doubtfulCell;
      Order.compare(doubtfulCell, cell);
      requireOneOrder();
    }
    if (textCell == null) {
      textCell = cell;
      requireOneOrder();
    }
    return cell;
  }

  private void requireOneOrder() {
    if (plain != null && textCell != null) {
      Order.compare(plain, textCell);
    }
    if (numberCell == null) {
      return;
    }
    if (doubtfulCell != null) {
      throw Cells.doubt(doubtfulCell);
    } else if (plain instanceof StringValue) {
      throw mixed(numberCell, "the String " + Printer.brief(plain))
          .with(Note.HELP, "make every key a number with `to_decimal()`, or text with `to_text()`");
    } else if (plain != null) {
      Order.compare(plain, numberCell);
    }
    if (textCell != null && !textAfterNumbers) {
      throw mixed(numberCell, "the text " + Printer.brief(textCell))
          .with(Note.HELP, "`to_decimal()` makes other text absent, and `to_text()` compares text");
    }
  }

  private static Failure mixed(StringValue number, String other) {
    return new Failure(
        Kind.SHAPE_MISMATCH,
        "the keys mix numbers, such as the cell " + Printer.brief(number) + ", with " + other);
  }
}
