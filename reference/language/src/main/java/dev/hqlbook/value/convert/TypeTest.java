package dev.hqlbook.value.convert;

import dev.hqlbook.types.Type;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Opaque;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * The run-time test behind {@code is}, {@code of_type} and a type pattern. See {@code
 * book/language/unions.md}.
 */
public final class TypeTest implements Opaque {
  /** What is left to find out, after what the checker knows. */
  public enum Mode {
    /** Only that an Option has content. */
    PRESENT,
    /** Which of several types the value was made as. */
    EXACT,
    /** Whether Data has the type's shape. */
    BY_SHAPE
  }

  private final Type type;
  private final Mode mode;
  private final TypedReader reader;

  public TypeTest(Type type, Mode mode) {
    this.type = type;
    this.mode = mode;
    this.reader =
        new TypedReader(type, mode == Mode.EXACT ? TypedReader.Mode.EXACT : TypedReader.Mode.DATA);
  }

  /** The type that Data is read as, which runs its rules; null if this test reads nothing. */
  public @Nullable Type readType() {
    return mode == Mode.BY_SHAPE ? type : null;
  }

  /** The value, or the content of an Option, at the tested type; null if it is not of it. */
  public @Nullable Value narrow(Value value, Rules rules) {
    if (mode != Mode.PRESENT) {
      return reader.tryRead(value, rules);
    }
    // A bare null is Data, but an Option that holds one has no content.
    return value != Empty.NULL && Some.isAbsent(value) ? null : Some.unwrap(value);
  }

  @Override
  public String show() {
    return type.toString();
  }
}
