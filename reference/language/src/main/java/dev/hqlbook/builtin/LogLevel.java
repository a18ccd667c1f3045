package dev.hqlbook.builtin;

import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.Opaque;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How much a log event matters, from least to most. See {@code book/library/logging.md}. */
public enum LogLevel implements Opaque {
  TRACE,
  DEBUG,
  INFO,
  WARN,
  ERROR;

  /** The level of this name in any letter case, or null. */
  public static @Nullable LogLevel named(String name) {
    for (LogLevel level : values()) {
      if (level.name().equalsIgnoreCase(name)) {
        return level;
      }
    }
    return null;
  }

  @Override
  public String show() {
    return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
  }

  @Override
  public boolean isOf(Type type) {
    return type instanceof Type.Named named
        && named.def().descendsFrom(Types.LEVEL.def())
        && (type.equals(Types.LEVEL) || named.def().name().equals(show()));
  }
}
