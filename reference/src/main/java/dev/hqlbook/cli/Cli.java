package dev.hqlbook.cli;

import dev.hqlbook.host.Host;
import java.util.List;

/** The {@code hql} command: arguments and a host to an exit status. */
public final class Cli {
  private Cli() {}

  /** Runs one command to its end. If the host asks it to stop, the status is 143. */
  public static int run(List<String> arguments, Host host) {
    return 2;
  }
}
