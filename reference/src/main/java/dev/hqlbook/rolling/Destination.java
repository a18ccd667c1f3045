package dev.hqlbook.rolling;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.host.Host;
import dev.hqlbook.io.Io;
import dev.hqlbook.io.Links;
import dev.hqlbook.io.OsErrors;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Decides which file a record goes to, and makes that file without destroying another. */
final class Destination implements RollingHook.Context {
  /** The 255 bytes that file systems allow a name, less a stamp and its dash. */
  private static final int LONGEST_NAME = 241;

  private static final int LONGEST_PATH = 1000;

  private final Settings settings;
  private final Io io;
  private final Descriptors descriptors = new Descriptors();

  /** Refuses at once a literal path that could not be written. */
  Destination(Settings settings, Io io) {
    this.settings = settings;
    this.io = io;
    if (!isTemplate()) {
      check(settings.path());
      Path file = Links.resolve(parse(settings.path()));
      if (settings.pattern == NamePattern.NONE) {
        requireNotInput(file, settings.path());
      }
    }
  }

  /** The record's filled-in path. */
  String pathOf(Value record, long now) {
    return settings.path.fill(record, now, Destination::segment);
  }

  /** Fails if a filled-in path is not allowed, or cannot be a file's. */
  void check(String path) {
    Path file = parse(path);
    if (!settings.allowsExternal && isTemplate()) {
      String literal = settings.path.texts().get(0);
      // A letter stands in for the rest, so that the parent is the directory that is spelt out.
      PathGuard.requireInside(parse(literal + "x").resolveSibling(""), file, path);
    }
    if (("/" + path).endsWith("/")
        || (settings.pattern == NamePattern.NONE && Files.isDirectory(file))) {
      throw unusable(path, "is a directory");
    }
    Path above = file.getParent();
    while (above != null && !Files.exists(above)) {
      above = above.getParent();
    }
    if (above != null && !Files.isDirectory(above)) {
      throw unusable(path, "has a file where it needs a directory");
    }
  }

  /** Makes the next file of a path that has passed {@link #check}. */
  Outlet create(Series series, long now) {
    String name = series.path;
    try {
      makeDirectories(parse(name).resolveSibling(""));
      while (true) {
        series.mark = settings.pattern.next(series.mark, now);
        name = settings.pattern.name(series.path, series.mark);
        Path named = io.locate(name);
        Path real = Links.resolve(named);
        Outlet outlet =
            new Outlet(host(), descriptors, settings.encoding.compression(), real, name);
        if (claim(outlet, named, name.equals(series.path))) {
          io.ledger().replace(real, name);
          return outlet;
        }
      }
    } catch (IOException e) {
      throw OsErrors.failure(name, e);
    }
  }

  @Override
  public Host host() {
    return io.host();
  }

  @Override
  public Path resolve(String path) {
    if (!settings.allowsExternal) {
      PathGuard.requireNoParent(path);
    }
    return parse(path);
  }

  @Override
  public Path reserve(String path) {
    Path file = resolve(path);
    if (!isTemplate() && Links.resolve(file).equals(Links.resolve(parse(settings.path())))) {
      throw unusable(path, "is the sink's own");
    }
    io.ledger().append(Links.resolve(file), path);
    return file;
  }

  /** Java 17's own method refuses a link to a directory. */
  static void makeDirectories(Path directory) throws IOException {
    if (!Files.isDirectory(directory)) {
      Files.createDirectories(directory);
    }
  }

  /**
   * Opens the file if it may be this sink's. One that the run has written never is: two paths may
   * spell one file, and a device may be called {@code a_000001}.
   */
  private boolean claim(Outlet outlet, Path named, boolean overwrites) throws IOException {
    if (io.ledger().isWritten(outlet.path)) {
      return false;
    } else if (overwrites) {
      requireNotInput(outlet.path, outlet.name);
      // A record chose this name, so nobody has said that the file is not among the inputs.
      if (isTemplate() && io.ledger().mayYetRead(outlet.path) && Files.exists(outlet.path)) {
        throw new Failure(
            Kind.IO_FAILURE,
            outlet.name + ": this run reads such files of that folder; write to another folder");
      }
      // A redirected descriptor, such as /dev/stdout, is not this run's to empty.
      outlet.create(WRITE, CREATE, Links.isSpecial(outlet.path) ? APPEND : TRUNCATE_EXISTING);
      return true;
    } else if (Files.isSymbolicLink(named)) {
      return false;
    }
    try {
      outlet.create(WRITE, CREATE_NEW);
      return true;
    } catch (FileAlreadyExistsException taken) {
      return false;
    }
  }

  private boolean isTemplate() {
    return !settings.path.holes().isEmpty();
  }

  private Path parse(String path) {
    Path file = io.locate(path);
    for (Path name : file) {
      if (name.toString().getBytes(UTF_8).length > LONGEST_NAME || path.length() > LONGEST_PATH) {
        throw unusable(path, "is too long");
      }
    }
    return file;
  }

  /** Even a file that was read to its end: a failure half way would leave neither content. */
  private void requireNotInput(Path file, String name) {
    if (io.ledger().wasRead(file) || io.ledger().isTapped(file)) {
      throw new Failure(
          Kind.IO_FAILURE, name + ": this run reads the file, so the sink would destroy its input");
    }
  }

  private static String segment(int hole, Value value) {
    if (value instanceof DataRecord || value instanceof ListValue) {
      throw new Failure(
          Kind.SHAPE_MISMATCH, "path cannot be filled in with a " + Data.shape(value));
    }
    return Printer.bare(value);
  }

  private static Failure unusable(String path, String reason) {
    return new Failure(Kind.INVALID_ARGUMENT, "the path '" + Printer.cut(path) + "' " + reason);
  }
}
