package dev.hqlbook.host;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that the interpreter knows of the world. The same code therefore runs on a disk and in
 * memory, on the wall clock and on a virtual one.
 *
 * <p>One thread at a time calls a host. Only a request to stop comes from another.
 */
public interface Host {
  /** The absolute directory where relative paths start. Its file system is the program's. */
  Path workingDirectory();

  /**
   * The file that a URL such as {@code hdfs://host/a.csv} names. It is null for any other path, and
   * on a host that has no such file systems.
   */
  default @Nullable Path fileAtUrl(String path) {
    return null;
  }

  /**
   * Opens a file for writing. Every byte written to a file goes through here, so that a host can
   * limit the disk. Reading, renaming and the rest use {@code Files} directly.
   */
  FileOutput write(Path file, OpenOption... options) throws IOException;

  /**
   * Copies standard input that has already arrived. It never blocks; {@link #await} does.
   *
   * @return the number of bytes copied, 0 if none is there yet, or -1 at the end of the input
   */
  int readInput(byte[] buffer, int offset, int length) throws IOException;

  /** Standard output, unbuffered. The interpreter does not close it. */
  OutputStream stdout();

  /** Standard error, unbuffered. The interpreter does not close it. */
  OutputStream stderr();

  /** The environment variables. */
  Map<String, String> environment();

  /** The time in milliseconds since the epoch. */
  long now();

  /** A seed for a run's random draws. A run asks at most once, and not if it was given one. */
  default long seed() {
    return new SecureRandom().nextLong();
  }

  /** The name of the local time zone, for a run with no {@code --zone} and no {@code TZ}. */
  default String zone() {
    return "UTC";
  }

  /**
   * Blocks until something that {@code wait} names may have happened, or a stop is requested. It
   * may return early, so callers look again in a loop. A program parked here is idle.
   */
  void await(Wait wait);

  /** Whether a signal or a timeout asks the program to close its files and end. Must be cheap. */
  boolean stopRequested();

  /**
   * Asks the running program, and any later one on this host, to close its files and end. Any
   * thread may call it, and a run whose caller is interrupted does. By default it does nothing.
   */
  default void requestStop() {}

  /** A path to the regular file that standard input is redirected from, if it is. */
  default @Nullable Path inputFile() {
    return null;
  }

  /** Paths to what the programs that pipe into standard input have open or name as arguments. */
  default List<Path> upstreamFiles() {
    return List.of();
  }

  /**
   * Where a file that this run has open went when it left {@code was}. The answer may have been
   * removed since. It is null if the file was removed at {@code was}, or the host cannot tell.
   *
   * @param key the file's {@code fileKey}
   */
  default @Nullable Path findOpenFile(Object key, Path was) {
    return null;
  }

  /** Whether a run has {@link FileOutput#claim claimed} the file, and so is writing it. */
  default boolean isClaimed(Path file) {
    return FileOutput.isClaimed(file);
  }

  /** Gives {@code to} exactly the POSIX ACL of {@code from}; false if that may have failed. */
  default boolean copyAcl(Path from, Path to) {
    return true;
  }

  /** The most memory that the run can have, of which buffers take a share. */
  default long heapBytes() {
    return Runtime.getRuntime().maxMemory();
  }

  /** Opens a named pipe or a device, whose bytes arrive as those of standard input do. */
  default Feed feed(Path special) throws IOException {
    throw new IOException("Operation not supported");
  }

  /** The terminal at which a person types, or null if the standard streams are not one. */
  default @Nullable Console console() throws IOException {
    return null;
  }

  /** How large a program's values may grow. */
  default Limits limits() {
    return Limits.DEFAULT;
  }
}
