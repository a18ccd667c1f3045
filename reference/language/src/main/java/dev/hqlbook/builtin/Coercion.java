package dev.hqlbook.builtin;

/**
 * The operations that the checker inserts inside a short function, where Data is used as what it
 * holds. See {@code book/language/short-functions.md}.
 */
public enum Coercion {
  /** To an Option of the type, which is {@code none} for what is absent. */
  TO_INT,
  TO_DECIMAL,
  TO_FLOAT,
  TO_STRING,
  TO_BOOL,
  TO_DATE,
  TO_DATETIME,
  TO_INSTANT,
  TO_DURATION,
  /** To a list, which is empty for what is absent. */
  TO_LIST,
  /** To a list of Strings, without the members that are absent. */
  TO_STRINGS,
  /** To plain Data, as a record stores a value. */
  TO_DATA,
  /** To a Bool, which is false for what is absent. */
  TO_CONDITION,
  /** Whether it is a string, for a built-in that takes a list too. */
  IS_STRING,
  /** Whether it is a string and no cell that stands for a number, for one that takes a number. */
  IS_TEXT,
  /** The String that one of those two tests has found. */
  KNOWN_STRING,
  /** Whether it is anything but a list, and so has to be a string or absent. */
  IS_NO_LIST,
  /** Whether it is or spells such a time, for a built-in that takes several kinds. */
  IS_DATE,
  IS_DATETIME,
  IS_INSTANT,
  /** The operators, on numbers of any kind. */
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  REMAINDER
}
