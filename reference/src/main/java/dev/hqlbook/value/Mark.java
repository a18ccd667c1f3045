package dev.hqlbook.value;

import org.jspecify.annotations.Nullable;

/**
 * What YAML said of a string or a key beyond its text. A program cannot see it; writers can.
 *
 * @param tag in full, as {@code !Ref} or {@code tag:yaml.org,2002:binary}
 * @param plain whether it stood unquoted although some reader takes it for no string, as {@code on}
 */
public record Mark(@Nullable String tag, boolean plain) implements StringValue.Provenance {
  public static final Mark NONE = new Mark(null, false);

  public static Mark of(StringValue string) {
    return string.origin() instanceof Mark mark ? mark : NONE;
  }
}
