package dev.hqlbook.conformance.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.hqlbook.conformance.engine.Engine;
import dev.hqlbook.conformance.engine.memory.InProcessEngine;
import dev.hqlbook.host.Host;
import dev.hqlbook.host.Wait;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;

/** An engine with every feature, whose one program copies its input to its output and a file. */
final class ToyEngine {
  private ToyEngine() {}

  static Engine create() {
    return new InProcessEngine(ToyEngine::tee, Map.of());
  }

  public static void main(String[] arguments) throws IOException {
    try (Engine engine = create()) {
      PortServer.serve(engine, System.in, System.out);
    }
  }

  private static int tee(List<String> arguments, Host host) {
    PrintStream errors = new PrintStream(host.stderr(), true, UTF_8);
    byte[] buffer = new byte[1 << 16];
    try (OutputStream file =
        host.write(host.workingDirectory().resolve(arguments.get(0)), CREATE)) {
      for (int n = 0; n >= 0; n = host.readInput(buffer, 0, buffer.length)) {
        if (host.stopRequested()) {
          return 143;
        }
        host.stdout().write(buffer, 0, n);
        file.write(buffer, 0, n);
        if (n == 0) {
          host.await(new Wait(true, false, Wait.NEVER));
        }
      }
      errors.print(host.environment() + " at " + host.now());
      return 0;
    } catch (IOException e) {
      errors.print(e.getMessage());
      return 1;
    }
  }
}
