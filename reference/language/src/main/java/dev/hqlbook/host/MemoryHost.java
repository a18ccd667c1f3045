package dev.hqlbook.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A host that exists only in memory. A program on it sees the files, input, variables and clock
 * that the builder was given, and nothing of the real machine. It needs no closing. See {@code
 * book/start/embedding.md}.
 *
 * <pre>{@code
 * MemoryHost host = MemoryHost.builder().file("stock.csv", "item\ntea\n").build();
 * Hql.run("source(file(\"stock.csv\")) | size", host);
 * String printed = host.output();
 * }</pre>
 */
public final class MemoryHost implements Host {
  private static final String WORKING_DIRECTORY = "/work";

  /** How often a waiting program looks again, as another thread may change a file or the clock. */
  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

  private final ByteArrayInputStream input;
  private final ByteArrayOutputStream output = new ByteArrayOutputStream();
  private final ByteArrayOutputStream errors = new ByteArrayOutputStream();
  private final Map<String, String> environment;
  private final InstantSource clock;
  private final Limits limits;
  private @Nullable Path directory;
  private volatile boolean stop;

  private MemoryHost(Builder builder) {
    input = new ByteArrayInputStream(builder.input);
    environment = Map.copyOf(builder.environment);
    clock = builder.clock;
    limits = builder.limits;
    builder.files.forEach(this::create);
  }

  /** A builder that starts with no files, no input and no variables. */
  public static Builder builder() {
    return new Builder();
  }

  /** What programs have written to standard output, read as UTF-8. */
  public String output() {
    return output.toString(UTF_8);
  }

  /** What programs have written to standard output, for a binary format. */
  public byte[] outputBytes() {
    return output.toByteArray();
  }

  /** What programs have written to standard error, read as UTF-8. */
  public String errors() {
    return errors.toString(UTF_8);
  }

  /**
   * The text of a file, read as UTF-8. For anything else, use {@code Files} on a path from {@link
   * #workingDirectory}.
   *
   * @throws UncheckedIOException if there is no such file, or it is not text
   */
  public String file(String path) {
    try {
      return Files.readString(workingDirectory().resolve(path));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** {@code /work}, on a file system of this host's own, which is made on first use. */
  @Override
  public synchronized Path workingDirectory() {
    if (directory == null) {
      Configuration unix =
          Configuration.unix().toBuilder()
              .setWorkingDirectory(WORKING_DIRECTORY)
              .setAttributeViews("posix")
              .setFileTimeSource(() -> FileTime.fromMillis(now()))
              .build();
      directory = Jimfs.newFileSystem(unix).getPath(WORKING_DIRECTORY);
    }
    return directory;
  }

  @Override
  public FileOutput write(Path file, OpenOption... options) throws IOException {
    return new FileOutput(file, options);
  }

  @Override
  public int readInput(byte[] buffer, int offset, int length) {
    return input.read(buffer, offset, length);
  }

  @Override
  public OutputStream stdout() {
    return output;
  }

  @Override
  public OutputStream stderr() {
    return errors;
  }

  @Override
  public Map<String, String> environment() {
    return environment;
  }

  @Override
  public long now() {
    return clock.millis();
  }

  @Override
  public void await(Wait wait) {
    LockSupport.parkNanos(POLL_NANOS);
  }

  @Override
  public void requestStop() {
    stop = true;
  }

  @Override
  public boolean stopRequested() {
    return stop;
  }

  @Override
  public Limits limits() {
    return limits;
  }

  private void create(String path, byte[] content) {
    Path file = workingDirectory().resolve(path);
    try {
      Files.createDirectories(file.resolveSibling(""));
      try (FileOutput out = write(file, StandardOpenOption.CREATE_NEW)) {
        out.write(content);
      }
    } catch (IOException e) {
      throw new IllegalArgumentException("the file " + path + " cannot be made", e);
    }
  }

  /** What a host starts with. Each host that it builds has its own copy. */
  public static final class Builder {
    private final Map<String, byte[]> files = new LinkedHashMap<>();
    private final Map<String, String> environment = new HashMap<>();
    private byte[] input = new byte[0];
    private InstantSource clock = InstantSource.fixed(Instant.EPOCH);
    private Limits limits = Limits.DEFAULT;

    private Builder() {}

    /** Adds a file of UTF-8 text, and the directories above it. */
    public Builder file(String path, String text) {
      return file(path, text.getBytes(UTF_8));
    }

    /** Adds a file, and the directories above it. */
    public Builder file(String path, byte[] content) {
      files.put(path, content.clone());
      return this;
    }

    /** Sets the whole of standard input, as UTF-8 text. */
    public Builder input(String text) {
      return input(text.getBytes(UTF_8));
    }

    /** Sets the whole of standard input. */
    public Builder input(byte[] content) {
      input = content.clone();
      return this;
    }

    /** Adds an environment variable. */
    public Builder variable(String name, String value) {
      environment.put(name, value);
      return this;
    }

    /** Sets the clock, such as a {@code java.time.Clock}. By default it stands still at 1970. */
    public Builder clock(InstantSource clock) {
      this.clock = clock;
      return this;
    }

    /** Caps the size of a program's collections and strings. */
    public Builder limits(Limits limits) {
      this.limits = limits;
      return this;
    }

    /** A new host. */
    public MemoryHost build() {
      return new MemoryHost(this);
    }
  }
}
