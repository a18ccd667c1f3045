package dev.hqlbook.library;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.host.Host;
import dev.hqlbook.io.Io;

/** What the built-ins of one evaluation share. */
public record Run(Io io, Invocation invocation) {
  public Host host() {
    return io.host();
  }

  /** Under {@code --report collect}, reports an element's placed failure; otherwise throws it. */
  public void recover(Failure failure) {
    if (!invocation.collects()) {
      throw failure;
    }
    io.report(failure);
  }
}
