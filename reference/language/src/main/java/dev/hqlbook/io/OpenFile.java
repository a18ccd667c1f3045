package dev.hqlbook.io;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.host.FileOutput;
import dev.hqlbook.host.Host;
import dev.hqlbook.io.fs.Directories;
import dev.hqlbook.io.fs.IoAction;
import dev.hqlbook.io.fs.SymbolicLinks;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A file that is open for writing. Each write is appended whole or rolled back. It detects whether
 * the file has been renamed, truncated or removed. See {@code book/sink/rotation.md}.
 */
public final class OpenFile implements Closeable {
  /** What has become of the file since the last write. */
  enum Fate {
    IN_PLACE,
    TRUNCATED,
    RENAMED,
    REMOVED
  }

  private final Host host;
  private final String name;
  private final boolean special;

  /** The path as the program has it, whose links a rotation may point elsewhere. */
  private Path watched;

  private Path path;
  private @Nullable Object key;
  private long size;
  private int lastAppended;
  private boolean isNew;
  private boolean hasTurn;
  private @Nullable FileOutput out;
  private @Nullable FileChannel in;

  /** When the file was last changed, as of {@link #close}. */
  private @Nullable FileTime modified;

  /** Takes over {@code out}, which appends to {@code path}. */
  OpenFile(Host host, Path watched, Path path, String name, FileOutput out) throws IOException {
    this.host = host;
    this.watched = watched;
    this.path = path;
    this.name = name;
    this.out = out;
    special = SymbolicLinks.isSpecial(path);
    if (!special) {
      BasicFileAttributes found = attributes(path);
      key = found == null ? null : found.fileKey();
      size = out.size();
    }
  }

  /** Makes a file, or throws {@code FileAlreadyExistsException}. */
  public static OpenFile create(Io io, String name) throws IOException {
    OpenFile file = open(io, name, CREATE_NEW, /* alone= */ true);
    if (file == null) {
      // Another run has opened it in the moment since.
      throw new FileAlreadyExistsException(name);
    }
    file.isNew = true;
    return file;
  }

  /** As {@link #own}, and empties the file. The caller has asked {@link ReplaceStrategy}. */
  public static OpenFile overwrite(Io io, String name) throws IOException {
    boolean absent = Files.notExists(io.locate(name));
    OpenFile file = own(io, name);
    file.isNew = absent;
    try {
      file.truncate(0);
    } catch (IOException e) {
      file.close();
      throw e;
    }
    io.ledger().replace(file.path, name);
    return file;
  }

  /** Opens or makes a file as its only writer, and fails if another run is writing it. */
  public static OpenFile own(Io io, String name) throws IOException {
    return free(name, ownIfFree(io, name));
  }

  /** As {@link #own}, but null if another run is writing the file. */
  public static @Nullable OpenFile ownIfFree(Io io, String name) throws IOException {
    return open(io, name, CREATE, /* alone= */ true);
  }

  /** Opens or makes a file that other runs may append to as well. */
  public static OpenFile share(Io io, String name) throws IOException {
    return free(name, open(io, name, CREATE, /* alone= */ false));
  }

  /** As {@link #share(Io, String)}, for a file that the program does not name. */
  public static OpenFile share(Host host, Path file) throws IOException {
    Path path = SymbolicLinks.resolve(file);
    return new OpenFile(host, file, path, file.toString(), host.write(path, CREATE, APPEND));
  }

  private static OpenFile free(String name, @Nullable OpenFile file) {
    if (file == null) {
      throw inUse(name);
    }
    return file;
  }

  static Failure inUse(String name) {
    return new Failure(Kind.IO_FAILURE, name + ": another run is writing the file");
  }

  private static @Nullable OpenFile open(Io io, String name, OpenOption making, boolean alone)
      throws IOException {
    Path watched = io.locate(name);
    Path path = SymbolicLinks.resolve(watched);
    if (making.equals(CREATE) && SymbolicLinks.isSpecial(path)) {
      return new OpenFile(io.host(), watched, path, name, openSpecial(io, path));
    }
    FileOutput out = io.host().write(path, making, APPEND);
    if (!out.claim(alone)) {
      out.close();
      return null;
    }
    return new OpenFile(io.host(), watched, path, name, out);
  }

  /** Opens a pipe or device for appending, since a redirected descriptor must not be emptied. */
  static FileOutput openSpecial(Io io, Path file) throws IOException {
    // Opening a named pipe waits for its reader.
    io.waiting().flush();
    return io.host().write(file, APPEND);
  }

  /** Where the file really is, with links resolved. */
  public Path path() {
    return path;
  }

  /** The file's name in messages. */
  public String name() {
    return name;
  }

  /** Whether it is a pipe or a device, which has no length and cannot be synced or rotated. */
  public boolean isSpecial() {
    return special;
  }

  /** Whether this run created the file. */
  public boolean isNew() {
    return isNew;
  }

  /** Whether the last write is all that it holds. */
  boolean holdsOneWrite() {
    return !special && size == lastAppended;
  }

  /** Its length after the last write, or when it was last measured. */
  public long size() {
    return size;
  }

  /** Its length now. */
  private long measure() throws IOException {
    size = special ? 0 : out().size();
    return size;
  }

  /** Truncates the file, unless it is a pipe or a device. */
  public void truncate(long length) throws IOException {
    if (!special) {
      out().truncate(length);
      measure();
    }
  }

  /** Appends the bytes. A partial write is rolled back, so a full disk tears no document. */
  public void append(byte[] bytes, int offset, int length) throws IOException {
    long before = measure();
    try {
      out().write(bytes, offset, length);
    } catch (IOException e) {
      // Had it grown by more, another program would be appending too.
      if (measure() > before && size < before + length) {
        truncate(before);
      }
      throw e;
    }
    lastAppended = length;
    measure();
  }

  /** Runs a step under the append lock, with {@link #size} brought up to date. */
  public void withAppendLock(IoAction step) throws IOException {
    if (special || hasTurn) {
      step.run();
      return;
    }
    Closeable turn = out().takeTurn();
    try (turn) {
      hasTurn = true;
      measure();
      step.run();
    } finally {
      hasTurn = false;
    }
  }

  /** The file's bytes from a position. Closing them does nothing, as it would drop the locks. */
  public InputStream from(long position) throws IOException {
    if (in == null) {
      in = FileChannel.open(path);
    }
    return new FilterInputStream(Channels.newInputStream(in.position(position))) {
      @Override
      public void close() {}
    };
  }

  /** Returns once the file, and its name, would survive a power cut. */
  public void sync() throws IOException {
    if (!special) {
      out().sync();
      Directories.sync(path.resolveSibling(""));
    }
  }

  /** Closes the descriptor. A later write opens the file again. */
  @Override
  public void close() throws IOException {
    FileOutput writer = out;
    FileChannel reader = in;
    out = null;
    in = null;
    try (reader;
        writer) {
      BasicFileAttributes found = writer == null || special ? null : attributes(path);
      modified = found == null ? modified : found.lastModifiedTime();
    }
  }

  /** Notes that the run itself has renamed the file. */
  void movedTo(Path named, Path real) {
    watched = named;
    path = real;
  }

  /**
   * Checks whether the file is still at its path. If the file was renamed, {@link #path} is its new
   * one afterwards.
   */
  Fate fate() throws IOException {
    if (special) {
      return Fate.IN_PLACE;
    }
    BasicFileAttributes found = attributes(watched);
    if (found != null && Objects.equals(found.fileKey(), key)) {
      return found.size() < size ? Fate.TRUNCATED : Fate.IN_PLACE;
    }
    Path moved = key == null || out == null ? null : host.findOpenFile(key, path);
    moved = moved != null ? moved : findBeside();
    if (moved == null) {
      return Fate.REMOVED;
    }
    path = moved;
    return Fate.RENAMED;
  }

  /**
   * Searches the folder for the renamed file. With no descriptor open, a removed file's key may
   * have passed to another, so the length and time must agree too. Thousands of files may be in
   * that state, so for them it looks only at names that begin alike, as rotated ones do.
   */
  private @Nullable Path findBeside() {
    String stem = out != null ? "" : path.getFileName().toString().split("\\.", 2)[0];
    try (DirectoryStream<Path> siblings =
        Files.newDirectoryStream(
            path.resolveSibling(""), one -> one.getFileName().toString().startsWith(stem))) {
      for (Path sibling : siblings) {
        BasicFileAttributes found = attributes(sibling);
        if (found != null
            && key != null
            && key.equals(found.fileKey())
            && (out != null
                || (found.size() == size && found.lastModifiedTime().equals(modified)))) {
          return sibling;
        }
      }
    } catch (IOException folderIsGone) {
      // So is the file.
    }
    return null;
  }

  private FileOutput out() throws IOException {
    if (out == null) {
      out = host.write(path, APPEND);
    }
    return out;
  }

  private static @Nullable BasicFileAttributes attributes(Path file) {
    try {
      return Files.readAttributes(file, BasicFileAttributes.class);
    } catch (IOException unreachable) {
      return null;
    }
  }
}
