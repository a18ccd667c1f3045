package dev.hqlbook.rule;

import java.util.BitSet;
import java.util.Set;

/**
 * Tracks the tokens of a SELECT list outside all brackets, to recognize contextual keywords. EXCEPT
 * and REPLACE are keywords only after a star, and INVISIBLE only after a value. See {@code
 * book/sink/sql.md}.
 */
final class SelectList {
  private static final Set<String> BEFORE_A_NAME =
      Set.of(
          "SELECT", "AS", "AND", "OR", "NOT", "IN", "BETWEEN", "LIKE", ",", ".", "+", "-", "*", "/",
          "%", "&", "|", "^", "=", "!=", "<>", "<", "<=", ">", ">=");

  private final BitSet invisible = new BitSet();
  private String last = "";
  private int item;
  private boolean inStar;
  private boolean ended;

  /** Whether the word is an INVISIBLE that ends a column, and so is not for the parser. */
  boolean hidesColumn(String previous, String word) {
    boolean hides =
        !ended && !inStar && word.equals("INVISIBLE") && !BEFORE_A_NAME.contains(previous);
    if (hides) {
      invisible.set(item);
    }
    return hides;
  }

  /** Takes the next token, and says whether it is the EXCEPT or REPLACE of a star. */
  boolean changesStar(String word, String image) {
    if (ended) {
      return false;
    } else if (word.equals("FROM")) {
      ended = true;
    } else if (word.equals(",")) {
      inStar = false;
      addItem();
    } else if (invisible.get(item)) {
      throw SqlTokens.refusal("INVISIBLE must be the last word of its column");
    } else if (image.equals("*") && Set.of("SELECT", ",", ".").contains(last)) {
      inStar = true;
    }
    last = word;
    return inStar && (word.equals("EXCEPT") || word.equals("REPLACE"));
  }

  void addItem() {
    item++;
  }

  boolean isInvisible(int position) {
    return invisible.get(position);
  }
}
