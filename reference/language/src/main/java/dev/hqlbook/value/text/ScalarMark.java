package dev.hqlbook.value.text;

import org.jspecify.annotations.Nullable;

/**
 * The YAML tag and plain style of a string or a key. Writers use it, and programs cannot see it.
 * See {@code book/io/formats-yaml.md}.
 *
 * @param tag as it is written, such as {@code !Ref} or {@code !!binary}
 * @param plain whether it stood unquoted although some reader takes it for no string, as {@code on}
 */
public record ScalarMark(@Nullable String tag, boolean plain) implements Provenance {
  public static final ScalarMark NONE = new ScalarMark(null, false);

  /**
   * The mark of a key that a program holds as a string. Its tag goes wherever it does, but it is
   * plain only as a key again: the key {@code 200} must not become the number.
   */
  public record OfKey(ScalarMark mark) implements Provenance {}

  /** The mark of a string that is written as a value. */
  public static ScalarMark of(Provenance origin) {
    if (origin instanceof OfKey key) {
      return new ScalarMark(key.mark.tag, false);
    }
    return origin instanceof ScalarMark mark ? mark : NONE;
  }

  /** The mark of a string that is made a key. */
  public static ScalarMark asKey(Provenance origin) {
    if (origin instanceof ScalarMark mark) {
      return new ScalarMark(mark.tag, false);
    }
    return origin instanceof OfKey key ? key.mark : NONE;
  }
}
