package dev.hqlbook.tree;

import org.jspecify.annotations.Nullable;

/**
 * An annotation on the binding of a function, which says what part it plays in a pipeline. See
 * {@code book/language/operations.md}.
 */
public enum OperationType {
  OPERATION("Operation"),
  ELEMENTWISE("Elementwise"),
  PARTITION("Partition"),
  REDUCTION("Reduction"),
  BARRIER("Barrier");

  private final String written;

  OperationType(String written) {
    this.written = written;
  }

  public static @Nullable OperationType named(String name) {
    for (OperationType type : values()) {
      if (type.written.equals(name)) {
        return type;
      }
    }
    return null;
  }

  public boolean isSubtypeOf(OperationType other) {
    return other == this || other == OPERATION;
  }

  @Override
  public String toString() {
    return written;
  }
}
