package dev.hqlbook.conformance.markdown;

import java.util.Locale;
import org.commonmark.node.CustomBlock;
import org.jspecify.annotations.Nullable;

/** A note or a warning that is set apart from the text ({@code book/harness/site.md}). */
public final class Admonition extends CustomBlock {
  private final String kind;
  private final @Nullable String title;

  Admonition(String kind, @Nullable String title) {
    this.kind = kind.toLowerCase(Locale.ROOT);
    this.title = title;
  }

  /** A word in lower case, such as {@code note}. */
  public String kind() {
    return kind;
  }

  /** The title as written, which may be empty, or else the kind with a capital. */
  public String title() {
    return title != null
        ? title
        : kind.substring(0, 1).toUpperCase(Locale.ROOT) + kind.substring(1);
  }
}
