package dev.hqlbook.value.operator;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.value.Cells;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.List;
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

  /** For keys that are lists, the keys at each position; for {@code desc}, those inside it. */
  private final List<SortKeys> parts = new ArrayList<>();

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
    if (a instanceof Descending left && b instanceof Descending right) {
      return compare(right.key(), left.key());
    }
    if (a instanceof ListValue left && b instanceof ListValue right) {
      return compareMembers(left.items(), right.items());
    }
    int bands = Integer.compare(band(a), band(b));
    return bands != 0 ? bands : Order.compare(a, b);
  }

  /** Whether it is the rank of a key that is absent, null or an empty cell. */
  @SuppressWarnings("ReferenceEquality") // An empty String is a key like any other.
  public static boolean isGap(Value rank) {
    return rank == EMPTY || Some.isAbsent(rank);
  }

  private static int compareMembers(List<Value> a, List<Value> b) {
    for (int i = 0; i < a.size() && i < b.size(); i++) {
      int order = compare(a.get(i), b.get(i));
      if (order != 0) {
        return order;
      }
    }
    return Integer.compare(a.size(), b.size());
  }

  private static int band(Value rank) {
    if (rank instanceof StringValue text) {
      return text.value().isEmpty() ? 1 : 3;
    }
    return Order.isNumber(rank) ? 2 : Some.isAbsent(rank) ? 0 : 4;
  }

  /**
   * How many kinds of key it has met. The keys that raise this are all that is needed to tell
   * whether the keys of two stretches of an input have one order.
   */
  public int kindsMet() {
    int count = (plain == null ? 0 : 1) + (numberCell == null ? 0 : 1);
    count += (textCell == null ? 0 : 1) + (doubtfulCell == null ? 0 : 1);
    for (int i = 0; i < parts.size(); i++) {
      count += parts.get(i).kindsMet();
    }
    return count;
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
      if (key instanceof Descending reversed && plain instanceof Descending) {
        return new Descending(part(0).rank(reversed.key()));
      } else if (Data.isList(key) && Data.isList(plain)) {
        return rankOfList(((Elements) key).toList());
      }
      Order.compare(plain, key);
    }
    return key;
  }

  private Value rankOfList(List<Value> members) {
    Value[] ranks = new Value[members.size()];
    for (int i = 0; i < ranks.length; i++) {
      ranks[i] = part(i).rank(members.get(i));
    }
    return new ListValue(List.of(ranks));
  }

  private SortKeys part(int position) {
    if (position == parts.size()) {
      parts.add(new SortKeys(textAfterNumbers));
    }
    return parts.get(position);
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
