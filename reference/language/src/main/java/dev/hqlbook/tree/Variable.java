package dev.hqlbook.tree;

import dev.hqlbook.types.Type;
import org.jspecify.annotations.Nullable;

/** One binding of a name. Binding the name again makes another variable. */
public final class Variable {
  /** The slot of a top-level variable, which lives outside any frame. */
  public static final int GLOBAL = -1;

  private final String name;
  private final Type type;
  private final int slot;

  private Variable original = this;
  private @Nullable Signature signature;
  private @Nullable Routine routine;
  private @Nullable Variable forSeq;
  private @Nullable Typed definition;
  private @Nullable OperationType operation;
  private boolean alias;
  private boolean effectful;
  private boolean teeName;
  private boolean used;

  public Variable(String name, Type type, int slot) {
    this.name = name;
    this.type = type;
    this.slot = slot;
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

  /**
   * The variable that the program bound. A lambda's capture and a tee's export are copies of it.
   */
  public Variable original() {
    return original;
  }

  public void setOriginal(Variable original) {
    this.original = original;
  }

  /** A function's parameter names, type parameters and variadic parameter, which its type lacks. */
  public @Nullable Signature signature() {
    return signature;
  }

  public void setSignature(@Nullable Signature signature) {
    this.signature = signature;
  }

  /** The code of a function that is bound where it is written. */
  public @Nullable Routine routine() {
    return routine;
  }

  public void setRoutine(@Nullable Routine routine) {
    this.routine = routine;
  }

  /** Whether it is a function that is declared with {@code :=}. */
  public boolean isAlias() {
    return alias;
  }

  public void markAlias() {
    alias = true;
  }

  /** For an alias from a Stream to a Stream, the same alias from a Seq to a Seq. */
  public @Nullable Variable forSeq() {
    return forSeq;
  }

  public void setForSeq(Variable forSeq) {
    this.forSeq = forSeq;
  }

  /** For a variable that holds an argument of a call with holes, that argument. */
  public @Nullable Typed definition() {
    return definition;
  }

  public void setDefinition(Typed definition) {
    this.definition = definition;
  }

  /** The operation type with which its binding is annotated, if any. */
  public @Nullable OperationType operation() {
    return operation;
  }

  public void setOperation(OperationType operation) {
    this.operation = operation;
  }

  /** Whether the variable is a function that does input or output. */
  public boolean isEffectful() {
    return effectful;
  }

  public void setEffectful(boolean effectful) {
    this.effectful = effectful;
  }

  public void markTeeName() {
    teeName = true;
  }

  public void markUsed() {
    original.used = true;
  }
}
