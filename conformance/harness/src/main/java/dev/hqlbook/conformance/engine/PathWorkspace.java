package dev.hqlbook.conformance.engine;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A workspace in a directory of any file system. No path leads out of it, by links or by dots. */
public final class PathWorkspace implements Workspace {
  /** The largest file that is read. */
  public static final int FILE_LIMIT = 64 << 20;

  private static final int PATH_LIMIT = 4096;
  private static final String MISSING = "No such file or directory";

  private static final Comparator<String> BYTE_ORDER =
      Comparator.comparing(name -> Bytes.of(name).toArray(), Arrays::compareUnsigned);

  private final Path boundary;
  private final Path directory;

  /** A workspace that ends at {@code directory}, which must be a real path. */
  public PathWorkspace(Path directory) {
    this(directory, directory);
  }

  PathWorkspace(Path boundary, Path directory) {
    this.boundary = boundary;
    this.directory = directory;
  }

  /** Writes files in the form of {@link #snapshot}, making directories as needed. */
  public void fill(Map<String, Bytes> files) throws IOException {
    for (Map.Entry<String, Bytes> file : files.entrySet()) {
      String path = file.getKey();
      if (path.contains("/")) {
        makeDirectory(path.substring(0, path.lastIndexOf('/') + 1));
      }
      if (!path.endsWith("/")) {
        write(path, file.getValue(), false);
      }
    }
  }

  @Override
  public SortedMap<String, Bytes> snapshot() throws IOException {
    SortedMap<String, Bytes> files = new TreeMap<>();
    for (Path file : below(directory)) {
      String path = pathIn(directory, file);
      if (Files.isRegularFile(file, NOFOLLOW_LINKS)) {
        files.put(path, read(path));
      } else if (Files.isDirectory(file, NOFOLLOW_LINKS) && list(path).isEmpty()) {
        files.put(path + "/", Bytes.EMPTY);
      }
    }
    return files;
  }

  @Override
  public Map<String, Bytes> survey(Map<String, Bytes> before, Predicate<String> ignored)
      throws IOException {
    return attempt(() -> FileSurvey.of(directory, before, ignored));
  }

  /** A file's path as snapshots have it. */
  static String pathIn(Path directory, Path file) {
    return directory.relativize(file).toString().replace(file.getFileSystem().getSeparator(), "/");
  }

  /** Links stay links, and a real file keeps its mode. Pipes and sockets are left out. */
  @Override
  public void copyTo(Path target) throws IOException {
    for (Path file : below(directory)) {
      Path copy = target.resolve(directory.relativize(file).toString());
      Files.createDirectories(
          Files.isDirectory(file, NOFOLLOW_LINKS) ? copy : copy.resolveSibling(""));
      if (Files.isSymbolicLink(file)) {
        Files.createSymbolicLink(copy, Path.of(Files.readSymbolicLink(file).toString()));
      } else if (Files.isRegularFile(file)) {
        Files.copy(file, copy);
      }
    }
  }

  /** Removes all that is in the working directory. */
  public void clear() throws IOException {
    for (Path file : below(directory)) {
      Files.delete(file);
    }
  }

  @Override
  public Bytes read(String path) throws IOException {
    Path file = existing(path);
    requireRegular(file);
    require(Files.size(file) <= FILE_LIMIT, "File too large");
    return Bytes.of(attempt(() -> Files.readAllBytes(file)));
  }

  @Override
  public void write(String path, Bytes content, boolean append) throws IOException {
    Path file = creatable(path);
    if (Files.exists(file)) {
      requireRegular(file);
      require(!append || Files.size(file) + content.size() <= FILE_LIMIT, "File too large");
    }
    attempt(
        () -> Files.write(file, content.toArray(), CREATE, append ? APPEND : TRUNCATE_EXISTING));
  }

  @Override
  public List<String> list(String path) throws IOException {
    Path folder = existing(path);
    if (!Files.isDirectory(folder)) {
      return List.of(path);
    }
    return attempt(
        () -> {
          try (Stream<Path> entries = Files.list(folder)) {
            return entries.map(entry -> entry.getFileName().toString()).sorted(BYTE_ORDER).toList();
          }
        });
  }

  @Override
  public void makeDirectory(String path) throws IOException {
    Path folder = resolve(path);
    require(Files.isDirectory(nearestExisting(folder)), "Not a directory");
    attempt(() -> Files.createDirectories(folder));
  }

  @Override
  public void move(String from, String to) throws IOException {
    Path source = removable(from);
    Path named = creatable(to);
    Path target = Files.isDirectory(named) ? named.resolve(source.getFileName()) : named;
    require(!Files.isDirectory(target), IS_DIRECTORY);
    require(!target.startsWith(source), "Invalid argument");
    attempt(() -> Files.move(source, target, REPLACE_EXISTING));
  }

  @Override
  public void remove(String path, boolean recursive) throws IOException {
    Path file = removable(path);
    require(recursive || !Files.isDirectory(file, NOFOLLOW_LINKS), IS_DIRECTORY);
    for (Path inner : below(file)) {
      attempt(() -> Files.deleteIfExists(inner));
    }
    attempt(() -> Files.deleteIfExists(file));
  }

  /** All below a directory, each entry before its parent. Links are not followed. */
  private static List<Path> below(Path folder) throws IOException {
    return attempt(
        () -> {
          try (Stream<Path> files = Files.walk(folder)) {
            return files.skip(1).sorted(Comparator.reverseOrder()).toList();
          }
        });
  }

  private Path removable(String path) throws IOException {
    Path file = existing(path);
    require(!directory.startsWith(file), "Device or resource busy");
    return file;
  }

  private Path existing(String path) throws IOException {
    Path file = resolve(path);
    require(Files.exists(file), MISSING);
    return file;
  }

  private Path creatable(String path) throws IOException {
    Path file = resolve(path);
    require(file.getParent() == null || Files.isDirectory(file.getParent()), MISSING);
    return file;
  }

  private Path resolve(String path) throws IOException {
    require(!path.isEmpty(), MISSING);
    require(path.length() <= PATH_LIMIT, "File name too long");
    Path file;
    try {
      file = directory.resolve(path).normalize();
    } catch (InvalidPathException e) {
      throw new IOException("Invalid argument", e);
    }
    String outside = "Outside the example's directory";
    require(file.startsWith(boundary), outside);
    // A link to nowhere is refused too: writing through it would create its target.
    Path known = nearestExisting(file);
    require(Files.exists(known) && known.toRealPath().startsWith(boundary), outside);
    return file;
  }

  private static Path nearestExisting(Path file) {
    Path known = file;
    while (!Files.exists(known, NOFOLLOW_LINKS)) {
      known = Objects.requireNonNull(known.getParent());
    }
    return known;
  }

  /** Opening a named pipe would block for ever. */
  private static void requireRegular(Path file) throws IOException {
    require(!Files.isDirectory(file), IS_DIRECTORY);
    require(Files.isRegularFile(file), "Not a regular file");
  }

  private static void require(boolean condition, String reason) throws IOException {
    if (!condition) {
      throw new IOException(reason);
    }
  }

  private interface Operation<T> {
    T run() throws IOException;
  }

  /** Keeps the real location, which differs from run to run, out of the message. */
  private static <T> T attempt(Operation<T> operation) throws IOException {
    try {
      return operation.run();
    } catch (UncheckedIOException e) {
      throw new IOException("Input/output error", e);
    } catch (AccessDeniedException e) {
      throw new IOException("Permission denied", e);
    } catch (FileSystemException e) {
      throw new IOException(Objects.requireNonNullElse(e.getReason(), "Input/output error"), e);
    }
  }
}
