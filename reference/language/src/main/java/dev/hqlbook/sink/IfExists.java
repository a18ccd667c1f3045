package dev.hqlbook.sink;

import java.util.List;
import java.util.Locale;

/**
 * What becomes of the files that an earlier run wrote for a path. See {@code book/sink/rolling.md}.
 */
enum IfExists {
  /** The default: a literal path that does not roll is overwritten, and any other continued. */
  UNSET,

  /** All of them are removed, and the series starts again. */
  REPLACE,
  FAIL;

  static IfExists of(PropertyReader properties) {
    String named = properties.choice("ifExists", List.of("replace", "fail"));
    return named.isEmpty() ? UNSET : valueOf(named.toUpperCase(Locale.ROOT));
  }
}
