package dev.hqlbook.tools.cli;

import dev.hqlbook.cli.Cli;
import dev.hqlbook.host.SystemHost;
import java.util.List;

/** The {@code hql} command on the real machine. */
public final class HqlMain {
  private HqlMain() {}

  /** Runs one command and exits with its status. */
  public static void main(String[] arguments) {
    if (arguments.length == 1 && arguments[0].equals("--jsonl")) {
      System.exit(PortMain.serve());
    }
    int status;
    try (SystemHost host = new SystemHost()) {
      status = Cli.run(List.of(arguments), host);
    }
    System.exit(status);
  }
}
