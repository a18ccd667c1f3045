package dev.hqlbook.tools.cli;

import dev.hqlbook.conformance.engine.Engine;
import dev.hqlbook.conformance.run.Engines;
import dev.hqlbook.conformance.server.PortServer;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.Map;

/** {@code hql --jsonl}. It is a class of its own so that no other run of hql loads the server. */
final class PortMain {
  private PortMain() {}

  /** Serves the reference engine until standard input ends, and gives the exit status. */
  static int serve() {
    try (Engine engine = Engines.inProcess(Map.of())) {
      PortServer.serve(
          engine, new FileInputStream(FileDescriptor.in), new FileOutputStream(FileDescriptor.out));
      return 0;
    } catch (IOException e) {
      System.err.println("hql: --jsonl: " + e.getMessage());
      return 2;
    }
  }
}
