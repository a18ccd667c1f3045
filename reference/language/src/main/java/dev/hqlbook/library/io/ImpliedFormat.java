package dev.hqlbook.library.io;

import dev.hqlbook.format.Format;
import dev.hqlbook.value.Opaque;

/** The format argument of a read or write that names none, as the checker fills it in. */
public record ImpliedFormat(Format format) implements Opaque {
  @Override
  public String show() {
    return format.show();
  }
}
