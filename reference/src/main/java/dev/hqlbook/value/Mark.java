package dev.hqlbook.value;

import org.jspecify.annotations.Nullable;

/**
 * The YAML tag and plain style of a string or a key. Writers use it, and programs cannot see it.
 * See {@code book/io/formats-yaml.md}.
 *
 * @param tag as it is written, such as {@code !Ref} or {@code !!binary}
 * @param plain whether it stood unquoted although some reader takes it for no string, as {@code on}
 */
public record Mark(@Nullable String tag, boolean plain) implements Provenance {
  public static final Mark NONE = new Mark(null, false);

  /**
   * The mark of a key that a program holds as a string. Its tag goes wherever it does, but it is
   * plain only as a key again: the key {@code 200} must not become the number.
   */
  record OfKey(Mark mark) implements Provenance {}

  /** The mark of a string that is written as a value. */
  public static Mark of(Provenance origin) {
    if (origin instanceof OfKey key) {
      return new Mark(key.mark.tag, false);
    }
    return origin instanceof Mark mark ? mark : NONE;
  }

  /** The mark of a string that is made a key. */
  static Mark asKey(Provenance origin) {
    if (origin instanceof Mark mark) {
      return new Mark(mark.tag, false);
    }
    return origin instanceof OfKey key ? key.mark : NONE;
  }
}
