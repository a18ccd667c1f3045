package dev.hqlbook.conformance.port;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Ports whose programs are shell scripts, run in a directory of their own. */
@Timeout(60)
@EnabledOnOs(OS.LINUX)
abstract class ShellPorts {
  /** {@code next} reads a request into $line and $id, and {@code ok DATA} answers it. */
  private static final String PRELUDE =
      """
      next() { IFS= read -r line || exit 0; id=${line#*\\"request_id\\":}; id=${id%%,*}; }
      ok() { printf '{"version":1,"request_id":%s,"ok":true,"data":%s}\\n' "$id" "$1"; }
      """;

  /** Answers each request with the program's pid. */
  static final String PID = "while next; do ok $$; done";

  @TempDir Path directory;
  private final List<JsonlPort> ports = new ArrayList<>();

  @AfterEach
  void closePorts() {
    ports.forEach(JsonlPort::close);
  }

  JsonlPort.Builder builder(String script) {
    return JsonlPort.builder(Path.of("/bin/sh"))
        .arguments("-c", PRELUDE + script)
        .directory(directory)
        .environment(Map.of("P", "pid"));
  }

  JsonlPort port(JsonlPort.Builder builder) {
    JsonlPort port = builder.build();
    ports.add(port);
    return port;
  }

  JsonlPort port(String script) {
    return port(builder(script));
  }

  Path pidFile() {
    return directory.resolve("pid");
  }

  static String data(Reply reply) {
    return assertInstanceOf(Reply.Ok.class, reply, reply::toString).data().toString();
  }

  static Reply.Failed failed(PortError error, Reply reply) {
    Reply.Failed failed = assertInstanceOf(Reply.Failed.class, reply);
    assertEquals(error, failed.error(), failed.detail());
    return failed;
  }
}
