package dev.hqlbook.tools.cli;

import dev.hqlbook.cli.Cli;
import dev.hqlbook.cli.ProcessHost;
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
    try (ProcessHost host = new ProcessHost()) {
      status = Cli.run(List.of(arguments), host);
    }
    System.exit(status);
  }
}
