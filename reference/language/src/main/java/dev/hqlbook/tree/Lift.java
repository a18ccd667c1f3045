package dev.hqlbook.tree;

import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;

/**
 * How an operation is lifted over an Option that it gets as its input. See {@code
 * book/language/options.md}.
 */
public enum Lift {
  /** The input is no Option, or the operation takes it as it is. */
  NONE,
  /** It applies to the content, and {@code none} gives {@code none}. The result is one Option. */
  OPTION,
  /** It is a collection step, and {@code none} counts as an empty list. */
  EMPTY_LIST,
  /** It is a step on sets, and {@code none} counts as an empty one. */
  EMPTY_SET;

  /** The type of the lifted operation, from that of the plain one. */
  public Type result(Type plain) {
    return this == OPTION ? Types.optional(plain) : plain;
  }

  public static Lift overOption(Type input) {
    return Types.asSupertype(input, Types.OPTION) == null ? NONE : OPTION;
  }
}
