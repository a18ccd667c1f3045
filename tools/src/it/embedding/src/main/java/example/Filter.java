package example;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hqlbook.Hql;
import dev.hqlbook.host.FileOutput;
import dev.hqlbook.host.Host;
import dev.hqlbook.host.Wait;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** Runs a program from text to text. It is the program's host, and lets it write no file. */
public final class Filter implements Host {
  private final ByteArrayInputStream input;
  private final ByteArrayOutputStream output = new ByteArrayOutputStream();
  private final ByteArrayOutputStream errors = new ByteArrayOutputStream();

  private Filter(String input) {
    this.input = new ByteArrayInputStream(input.getBytes(UTF_8));
  }

  /** What the program prints for this input. If it fails, the exception has its diagnostics. */
  public static String apply(String program, String input) {
    Filter host = new Filter(input);
    if (!Hql.run(program, host)) {
      throw new IllegalArgumentException(host.errors.toString(UTF_8));
    }
    return host.output.toString(UTF_8);
  }

  @Override
  public Path workingDirectory() {
    return Path.of("").toAbsolutePath();
  }

  @Override
  public FileOutput write(Path file, OpenOption... options) throws IOException {
    throw new AccessDeniedException(file.toString());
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
    return Map.of();
  }

  @Override
  public long now() {
    return System.currentTimeMillis();
  }

  @Override
  public void await(Wait wait) {
    // A host may return early, so a short nap does for any wait.
    LockSupport.parkNanos(10_000_000);
  }

  @Override
  public boolean stopRequested() {
    return false;
  }
}
