package dev.hqlbook.conformance.engine.port;

import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.EngineFailure;
import dev.hqlbook.conformance.engine.Invocation;
import dev.hqlbook.conformance.engine.MemoryDisk;
import dev.hqlbook.conformance.engine.Output;
import dev.hqlbook.conformance.engine.Session;
import dev.hqlbook.conformance.engine.Setup;
import dev.hqlbook.conformance.engine.Workspace;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A session on a port engine that needs no operation but {@code run}. The files stay with the
 * harness, in memory, and travel with the request and its reply; so no reply can reach a real file.
 */
final class RunOnlySession implements Session {
  private final UnaryOperator<Message> port;
  private final Duration timeout;

  /** The files, until a transcript looks at them and {@link #disk} takes over. */
  private Map<String, Bytes> files;

  private @Nullable MemoryDisk disk;
  private boolean replaced;

  /** The port turns the payload of a {@code run} into its reply. */
  RunOnlySession(Setup setup, UnaryOperator<Message> port) {
    this.port = port;
    this.timeout = setup.timeout();
    this.files = setup.files();
  }

  @Override
  public Workspace files() {
    if (disk == null) {
      disk = new MemoryDisk(files, () -> START_TIME);
    }
    return disk.workspace();
  }

  @Override
  public boolean filesUntouched() {
    return disk == null && !replaced;
  }

  @Override
  public Output run(Invocation invocation) {
    try {
      Message request =
          Message.of(invocation)
              .withFiles(disk == null ? files : disk.workspace().snapshot())
              .with("timeout_ms", timeout.toMillis());
      Message reply = port.apply(request);
      if (reply.has("files")) {
        Map<String, Bytes> after = reply.files();
        replaced |= !after.equals(files);
        files = after;
        if (disk != null) {
          disk.workspace().clear();
          disk.workspace().fill(files);
        }
      }
      return reply.output();
    } catch (IOException e) {
      throw new EngineFailure(
          EngineFailure.Kind.PROTOCOL, "the files cannot be laid out: " + e.getMessage());
    }
  }

  @Override
  public void close() {
    if (disk != null) {
      disk.close();
    }
  }
}
