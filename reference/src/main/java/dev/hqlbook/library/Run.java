package dev.hqlbook.library;

import dev.hqlbook.diagnostic.Diagnostic;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Phase;
import dev.hqlbook.host.Host;
import java.util.ArrayList;
import java.util.List;

/** What the built-ins of one evaluation share. */
public final class Run {
  private final Host host;
  private final Invocation invocation;
  private final List<Diagnostic> recovered = new ArrayList<>();

  public Run(Host host, Invocation invocation) {
    this.host = host;
    this.invocation = invocation;
  }

  public Host host() {
    return host;
  }

  public Invocation invocation() {
    return invocation;
  }

  /** Under {@code --report collect}, notes an element's placed failure; otherwise throws it. */
  public void recover(Failure failure) {
    if (!invocation.collects()) {
      throw failure;
    }
    recovered.add(failure.toDiagnostic(Phase.EXECUTE, true));
  }

  /** The failures that the evaluation went on past. */
  public List<Diagnostic> recovered() {
    return List.copyOf(recovered);
  }
}
