package dev.hqlbook.conformance.port;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Owns one program that reads a JSON request a line and writes a JSON reply a line.
 *
 * <pre>{@code
 * try (JsonlPort port = JsonlPort.builder(Path.of("bin/hql")).arguments("--jsonl").build()) {
 *   Reply reply = port.request("run", Map.of("arguments", List.of("eval", "6 * 7")));
 *   if (reply instanceof Reply.Ok ok) {
 *     System.out.print(ok.data().get("stdout").asText());
 *   }
 * }
 * }</pre>
 *
 * <p>The program starts at the first request, and again at the first after it has exited or been
 * killed. Any number of threads may share a port: their requests go one at a time, in the order of
 * arrival. None is ever sent twice, because one that got no reply may still have taken effect.
 */
public final class JsonlPort implements AutoCloseable {
  /** How long a request waits for its reply, unless told otherwise. */
  public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);

  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final Path executable;
  private final List<String> arguments;
  private final @Nullable Path directory;
  private final Map<String, String> environment;
  private final @Nullable OutputStream errors;
  private final String name;
  private final Duration patience;
  private final boolean restarts;

  private final ReentrantLock turn = new ReentrantLock(true);
  private final AtomicBoolean resetOwed = new AtomicBoolean();
  private long lastId;

  // Guarded by this, and not by the turn, so that close need not wait for a request.
  private @Nullable Connection connection;
  private boolean closed;

  private JsonlPort(Builder builder) {
    executable = builder.executable;
    arguments = builder.arguments;
    directory = builder.directory;
    environment = builder.environment;
    errors = builder.errors;
    name = builder.name;
    patience = builder.patience;
    restarts = builder.restarts;
  }

  /** Begins a port for this file. It is not looked up on {@code PATH}, and need not exist yet. */
  public static Builder builder(Path executable) {
    return new Builder(executable);
  }

  /** A request with an empty payload and the default timeout. */
  public Reply request(String operation) throws InterruptedException {
    return request(operation, Map.of());
  }

  /** A request with the default timeout. */
  public Reply request(String operation, Object payload) throws InterruptedException {
    return request(operation, payload, DEFAULT_TIMEOUT);
  }

  /**
   * Sends a request and waits for its reply.
   *
   * @param payload whatever Jackson can write: a map, a record, a {@code JsonNode}
   * @param timeout covers writing and reading, and starts at this request's turn. For the turn
   *     itself the caller waits that long and five seconds more.
   * @throws InterruptedException after killing the program, if the request had been sent
   */
  public Reply request(String operation, Object payload, Duration timeout)
      throws InterruptedException {
    long queueing = Math.min(NANOSECONDS.convert(timeout), Long.MAX_VALUE / 2) + patience.toNanos();
    if (!turn.tryLock(queueing, NANOSECONDS)) {
      return new Reply.Failed(PortError.QUEUE_TIMEOUT, "earlier requests are still running");
    }
    try {
      payOwedReset();
      return send(operation, payload, timeout);
    } catch (IOException | RuntimeException e) {
      kill();
      return new Reply.Failed(PortError.OTHER, Objects.toString(e.getMessage(), e.toString()));
    } catch (InterruptedException e) {
      kill();
      throw e;
    } finally {
      payOwedReset();
      turn.unlock();
    }
  }

  /** Resets, waiting five seconds at most. */
  public boolean reset() throws InterruptedException {
    return reset(PATIENCE);
  }

  /**
   * Kills the program, if it runs, once the request in progress is over.
   *
   * @return false if that request outlasted the wait; the kill then follows it
   */
  public boolean reset(Duration wait) throws InterruptedException {
    resetOwed.set(true);
    if (!turn.tryLock(NANOSECONDS.convert(wait), NANOSECONDS)) {
      return !resetOwed.get();
    }
    try {
      payOwedReset();
      return true;
    } finally {
      turn.unlock();
    }
  }

  /** Whether the program runs now, so that a request would not have to start it. */
  public synchronized boolean isRunning() {
    return connection != null && connection.isAlive();
  }

  /** Kills the program at once. A request in progress fails, and so does every later one. */
  @Override
  public synchronized void close() {
    closed = true;
    kill();
  }

  private Reply send(String operation, Object payload, Duration timeout)
      throws IOException, InterruptedException {
    byte[] request = Packets.request(lastId + 1, operation, payload);
    if (request.length > Packets.LIMIT) {
      return new Reply.Failed(PortError.PACKET_LIMIT, "the request is over 16 MiB");
    }
    Connection program = connect();
    if (program == null) {
      return new Reply.Failed(PortError.MISSING_EXECUTABLE, executable + " is not a regular file");
    }
    Reply reply = program.exchange(request, ++lastId, timeout);
    if (reply instanceof Reply.Failed) {
      kill();
    }
    return reply;
  }

  /** The running program, started if need be; null if its file is missing. */
  private synchronized @Nullable Connection connect() throws IOException {
    if (closed) {
      throw new IOException("the port is closed");
    }
    if (connection == null || (restarts && !connection.isAlive())) {
      kill();
      if (Files.isRegularFile(executable)) {
        connection = new Connection(program(), name, errors);
      }
    }
    return connection;
  }

  private ProcessBuilder program() throws IOException {
    if (!Files.isExecutable(executable)) {
      throw new IOException(executable + " is not executable");
    }
    List<String> command = new ArrayList<>(arguments);
    command.add(0, executable.toString());
    ProcessBuilder program = new ProcessBuilder(command);
    program.environment().putAll(environment);
    return program
        .directory(directory == null ? null : directory.toFile())
        .redirectError(errors == null ? Redirect.INHERIT : Redirect.PIPE);
  }

  private void payOwedReset() {
    if (resetOwed.getAndSet(false)) {
      kill();
    }
  }

  private synchronized void kill() {
    if (connection != null) {
      connection.kill();
      connection = null;
    }
  }

  /** The settings of a port. */
  public static final class Builder {
    private final Path executable;
    private List<String> arguments = List.of();
    private @Nullable Path directory;
    private Map<String, String> environment = Map.of();
    private @Nullable OutputStream errors;
    private String name = "jsonl-port";
    private Duration patience = PATIENCE;
    private boolean restarts = true;

    private Builder(Path executable) {
      this.executable = executable.toAbsolutePath();
    }

    /** The program's arguments. No shell sees them. */
    public Builder arguments(String... arguments) {
      return arguments(List.of(arguments));
    }

    /** The program's arguments. No shell sees them. */
    public Builder arguments(List<String> arguments) {
      this.arguments = List.copyOf(arguments);
      return this;
    }

    /** The program's working directory, in place of the JVM's. */
    public Builder directory(Path directory) {
      this.directory = directory;
      return this;
    }

    /** Variables to lay over the JVM's own. */
    public Builder environment(Map<String, String> environment) {
      this.environment = Map.copyOf(environment);
      return this;
    }

    /** Where the program's standard error goes, in place of the JVM's. It is never closed. */
    public Builder errorsTo(OutputStream errors) {
      this.errors = errors;
      return this;
    }

    /** The start of the names of the port's threads. */
    public Builder name(String name) {
      this.name = name;
      return this;
    }

    /**
     * Makes an exit between requests fail the next one with {@link PortError#NATIVE_EXIT}, for a
     * program whose state would be lost.
     */
    public Builder reportingIdleExits() {
      this.restarts = false;
      return this;
    }

    /** How much longer than its timeout a request waits for its turn. */
    Builder patience(Duration patience) {
      this.patience = patience;
      return this;
    }

    /** The port. Nothing starts yet. */
    public JsonlPort build() {
      return new JsonlPort(this);
    }
  }
}
