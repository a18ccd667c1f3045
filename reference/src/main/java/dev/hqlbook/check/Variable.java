package dev.hqlbook.check;

import dev.hqlbook.types.Type;
import org.jspecify.annotations.Nullable;

/** One binding of a name. Binding the name again makes another variable. */
public final class Variable {
  /** The slot of a top-level variable, which lives outside any frame. */
  static final int GLOBAL = -1;

  private final String name;
  private final Type type;
  private final int slot;

  /** Whose frame holds it; null for a global. */
  final @Nullable Frame owner;

  /** For a copy in a lambda or outside a tee's branch, the variable that the program bound. */
  Variable original = this;

  /** For a function, what its type does not say: parameter names, type parameters, the rest. */
  @Nullable Signature signature;

  /** For a function that is bound where it is written, its code. */
  @Nullable Routine routine;

  /** Whether it is a function that reads or writes the world. */
  boolean effectful;

  boolean teeName;
  private boolean used;

  Variable(String name, Type type, int slot, @Nullable Frame owner) {
    this.name = name;
    this.type = type;
    this.slot = slot;
    this.owner = owner;
  }

  public String name() {
    return name;
  }

  public Type type() {
    return type;
  }

  public boolean isGlobal() {
    return slot == GLOBAL;
  }

  /** Its place in its frame. */
  public int slot() {
    return slot;
  }

  /** Whether the program wrote the name, and so whether a diagnostic may show it. */
  public boolean isWritten() {
    return !name.equals("_") && !name.startsWith("$");
  }

  /** Whether a tee binds it, in which case its value may not be there until a stream has run. */
  public boolean isTeeName() {
    return original.teeName;
  }

  /** Whether anything checked so far reads it. */
  public boolean isUsed() {
    return used;
  }

  void markUsed() {
    original.used = true;
  }
}
