package dev.hqlbook.format.yaml;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.common.UriEncoder;

/** Which YAML tags a value keeps, and how they are written. See {@code book/io/formats-yaml.md}. */
final class YamlTags {
  static final String STANDARD = "tag:yaml.org,2002:";

  /** Tags that only state the value's kind. */
  private static final Set<String> IMPLIED =
      Set.of("!", "!!str", "!!int", "!!float", "!!bool", "!!null", "!!seq", "!!map");

  private YamlTags() {}

  /** The tag as it is {@linkplain #spelt written}, or null if the value's kind implies it. */
  static @Nullable String kept(@Nullable String tag) {
    return tag == null || IMPLIED.contains(spelt(tag)) ? null : spelt(tag);
  }

  /** The tag as it is written in a document that has no directive. */
  static String spelt(String tag) {
    String handle = tag.startsWith(STANDARD) ? "!!" : "!";
    String suffix = tag.substring(tag.startsWith(STANDARD) ? STANDARD.length() : 1);
    boolean hasShorthand =
        (tag.startsWith(STANDARD) || tag.startsWith("!"))
            && suffix.chars().noneMatch(unit -> "!,[]".indexOf(unit) >= 0);
    return hasShorthand ? handle + UriEncoder.encode(suffix) : "!<" + UriEncoder.encode(tag) + ">";
  }
}
