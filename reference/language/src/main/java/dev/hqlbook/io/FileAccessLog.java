package dev.hqlbook.io;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.host.Host;
import dev.hqlbook.io.fs.SymbolicLinks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Records which files an evaluation has read, replaced and appended to, so that it never destroys
 * its own input or output. Each method takes a {@link SymbolicLinks#resolve resolved} path, and the
 * name that messages show. See {@code book/io/writing.md}.
 */
public final class FileAccessLog {
  private static final String NOT_BOTH =
      "one evaluation either replaces a file or appends to its end, not both";

  private final Set<Path> replaced = new HashSet<>();
  private final Set<Path> appended = new HashSet<>();
  private final Set<Path> read = new HashSet<>();
  private final Map<Path, Set<Object>> tapped = new HashMap<>();

  /** The paths that were ever tapped, by file key, so that hard links are found without a scan. */
  private final Map<Object, Set<Path>> aliases = new HashMap<>();

  private final Set<Path> listed = new HashSet<>();

  /** The extensions of the files that were read from listed folders. */
  private final Set<String> listedKinds = new HashSet<>();

  private final Host host;

  /** The files of upstream programs. Found on first use, since that scans all processes. */
  private @Nullable List<Path> upstream;

  FileAccessLog(Host host) {
    this.host = host;
  }

  /** Fails if the evaluation has written the file. It remembers nothing. */
  void requireUnwritten(Path file, String name) {
    if (replaced.contains(file)) {
      throw refusal(
          name,
          "this evaluation has already replaced the file;"
              + " append to `file(p).end`, or write it once");
    }
    if (appended.contains(file)) {
      throw refusal(name, NOT_BOTH);
    }
  }

  /** Notes that the file now holds this evaluation's output. */
  public void replace(Path file, String name) {
    requireUnwritten(file, name);
    replaced.add(file);
  }

  public void append(Path file, String name) {
    if (replaced.contains(file)) {
      throw refusal(name, NOT_BOTH);
    }
    appended.add(file);
  }

  public void read(Path file, String name) {
    if (replaced.contains(file)) {
      throw refusal(
          name,
          "this evaluation has replaced the file, so reading it again would see its own output");
    }
    read.add(file);
    if (listed.contains(file.getParent())) {
      listedKinds.add(extension(file));
    }
  }

  void list(Path folder) {
    listed.add(folder);
  }

  /** Whether the evaluation has listed the file's folder, and is reading files of its kind. */
  boolean mayYetRead(Path file) {
    return listed.contains(file.getParent()) && listedKinds.contains(extension(file));
  }

  boolean wasAppendedTo(Path file) {
    return appended.contains(file);
  }

  public boolean isWritten(Path file) {
    return replaced.contains(file) || appended.contains(file);
  }

  /** Whether the file is being read, or is yet to be, directly or through standard input. */
  public boolean isTapped(Path file) {
    return tapped.containsKey(file)
        || aliases.getOrDefault(keyOf(file), Set.of()).stream()
            .anyMatch(other -> tapped.containsKey(other) && isSameFile(file, other))
        || isPipedIn(file);
  }

  /** Whether what is appended to the file would come back on standard input. */
  boolean feedsInput(Path file) {
    return (isRedirected(file) && isTapped(file)) || isPipedIn(file);
  }

  /** Whether the file was tapped, even by an earlier REPL entry whose stream is still bound. */
  boolean wasEverTapped(Path file) {
    return aliases.getOrDefault(keyOf(file), Set.of()).contains(file);
  }

  public boolean wasRead(Path file) {
    return read.contains(file) || isRedirected(file);
  }

  /**
   * Keeps a file from being truncated under passes over it: from now until the first is over, since
   * a sink may start before the read does, and again during each later one.
   *
   * @param pass begins a pass, given what to run when that is over
   */
  public <C> Supplier<C> protect(Path file, Function<Runnable, C> pass) {
    Object promise = hold(file);
    return () -> {
      Object reader = hold(file);
      release(file, promise);
      return pass.apply(() -> release(file, reader));
    };
  }

  private Object hold(Path file) {
    Object holder = new Object();
    tapped.computeIfAbsent(file, first -> new HashSet<>()).add(holder);
    aliases.computeIfAbsent(keyOf(file), key -> new HashSet<>()).add(file);
    return holder;
  }

  /** Does nothing if the hold is over already, as is one from an earlier entry of the REPL. */
  private void release(Path file, Object holder) {
    Set<Object> holders = tapped.get(file);
    if (holders != null && holders.remove(holder) && holders.isEmpty()) {
      tapped.remove(file);
    }
  }

  void clear() {
    replaced.clear();
    appended.clear();
    read.clear();
    tapped.clear();
    listed.clear();
    listedKinds.clear();
    upstream = null;
  }

  private boolean isRedirected(Path file) {
    Path input = host.inputFile();
    return input != null && isSameFile(file, input);
  }

  private boolean isPipedIn(Path file) {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    if (upstream == null) {
      upstream = host.upstreamFiles();
    }
    return upstream.stream().anyMatch(other -> isSameFile(file, other));
  }

  private static String extension(Path file) {
    String name = String.valueOf(file.getFileName());
    return name.contains(".") ? name.substring(name.lastIndexOf('.')) : "";
  }

  /** Equal for hard links to one file. Where a file system has no keys, all files share one. */
  private static Object keyOf(Path file) {
    try {
      Object key = Files.readAttributes(file, BasicFileAttributes.class).fileKey();
      return key == null ? "" : key;
    } catch (IOException missing) {
      return file;
    }
  }

  /** Whether two paths are one file, as different paths may be through hard links. */
  static boolean isSameFile(Path one, Path other) {
    try {
      return Files.isSameFile(one, other);
    } catch (IOException oneIsMissing) {
      return false;
    }
  }

  private static Failure refusal(String name, String reason) {
    return new Failure(Kind.IO_FAILURE, name + ": " + reason);
  }
}
