package dev.hqlbook.value;

import dev.hqlbook.types.Type;
import org.jspecify.annotations.Nullable;

/** The run-time test behind {@code is}, {@code of_type} and a type pattern. */
public final class TypeTest implements Opaque {
  private final Type type;
  private final TypedReader reader;

  /**
   * A test for {@code type}.
   *
   * @param onData whether the values are Data, and so are read by their shape, not their name
   */
  public TypeTest(Type type, boolean onData) {
    this.type = type;
    this.reader = new TypedReader(type, onData ? TypedReader.Mode.DATA : TypedReader.Mode.EXACT);
  }

  /** The value, or the content of an Option, at the tested type; null if it is not of it. */
  public @Nullable Value narrow(Value value) {
    return reader.tryRead(value);
  }

  @Override
  public String show() {
    return type.toString();
  }
}
