package dev.hqlbook.rolling;

import dev.hqlbook.host.Host;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Does something with each file that a sink closes. Hooks are found by {@link
 * java.util.ServiceLoader}. Each sink has its own instance, and calls it on the thread that writes.
 */
public interface RollingHook {
  /** What a hook may use of the run that it is part of. */
  interface Context {
    Host host();

    /** A path as the sink would resolve it, refused if the sink would refuse it. */
    Path resolve(String path);

    /** As {@link #resolve}, for a file that the hook writes and the run must leave alone. */
    Path reserve(String path);

    /** As {@link #resolve}, for a directory that files are moved to. Its names count as taken. */
    Path archive(String path);
  }

  /** The value of {@code rollingHook} that chooses it. */
  String name();

  /**
   * Reads {@code rollingHookProps}, once, and touches no file. To refuse them it throws a {@link
   * Properties#refusal}. A property that it does not ask for is refused afterwards.
   */
  void setUp(Properties properties, Context context);

  /** Takes a closed file. Whatever it throws is reported, and the sink goes on. */
  void fileClosed(ClosedFile file) throws IOException;

  /** Called last, after the sink's final file. */
  default void close() throws IOException {}
}
