package dev.hqlbook.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.host.Host;
import dev.hqlbook.io.Io;
import dev.hqlbook.io.OpenFile;
import dev.hqlbook.io.ReplaceStrategy;
import dev.hqlbook.io.SinkOutputStream;
import dev.hqlbook.io.fs.Directories;
import dev.hqlbook.io.fs.OsErrors;
import dev.hqlbook.io.fs.SymbolicLinks;
import dev.hqlbook.rolling.RollingHook;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Decides which file a record goes to, and makes that file without destroying another. See {@code
 * book/sink/rolling.md}.
 */
final class FileAllocator implements RollingHook.Context {
  /** The 255 bytes that file systems allow a name, less a stamp and its dash. */
  private static final int LONGEST_NAME = 241;

  private static final int LONGEST_PATH = 1000;

  private final SinkSettings settings;
  private final Io io;
  private final EarlierFiles earlier;

  /** Where the hook moves files to, if it does. */
  private @Nullable Path archive;

  /** Refuses at once a literal path that could not be written. */
  FileAllocator(SinkSettings settings, Io io) {
    this.settings = settings;
    this.io = io;
    earlier = new EarlierFiles(settings.pattern, settings.ifExists != IfExists.UNSET);
    settings.encoding.format().requireAvailable();
    SinkOutputStream.requireUsable(settings.encoding.compression(), settings.path());
    if (!isTemplate()) {
      check(settings.path());
      doomedFiles(settings.path());
    }
  }

  /** The record's filled-in path. */
  String pathOf(Value record, long now) {
    return settings.path.fill(record, now, FileAllocator::segment);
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
    requireDirectory(path, file.getParent());
  }

  /** Fails if a file stands where the directory is, or would have to be made. */
  private void requireDirectory(String path, @Nullable Path directory) {
    Path above = directory;
    while (above != null && !Files.exists(above)) {
      above = above.getParent();
    }
    if (above != null && !Files.isDirectory(above)) {
      throw unusable(path, "has a file where it needs a directory");
    }
  }

  /** Makes the next file of a path that has passed {@link #check}. */
  OpenFile create(Series series) {
    String name = Objects.requireNonNullElse(series.vacated, series.path);
    try {
      if (series.vacated != null) {
        check(series.path);
      }
      Directories.create(parse(series.path).resolveSibling(""));
      if (isSpecial(series.path)) {
        holdOpen(series);
        return OpenFile.own(io, series.path);
      }
      OpenFile file = series.vacated != null ? retake(name) : series.begun ? null : begin(series);
      series.vacated = null;
      while (file == null) {
        series.mark = settings.pattern.next(series.mark, io.host().now());
        name = settings.pattern.name(series.path, series.mark);
        file = createNew(name, name.equals(series.path));
      }
      return file;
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
    if (!isTemplate()
        && SymbolicLinks.resolve(file).equals(SymbolicLinks.resolve(parse(settings.path())))) {
      throw unusable(path, "is the sink's own");
    }
    io.ledger().append(SymbolicLinks.resolve(file), path);
    return file;
  }

  @Override
  public Path archive(String path) {
    Path directory = resolve(path);
    requireDirectory(path, directory);
    archive = directory;
    return directory;
  }

  /**
   * Deals with the files of earlier runs, and sets the series to go on after those that stay.
   *
   * @return the path's own file if that is overwritten, or else null
   */
  private @Nullable OpenFile begin(Series series) throws IOException {
    series.begun = true;
    Path plain = parse(series.path);
    List<String> doomed = doomedFiles(series.path);
    Path archived = archived(plain);
    if (archived != null) {
      series.mark = Math.max(highest(archived), Files.exists(archived) && isNumbered() ? 0 : -1);
    }
    boolean overwrites = series.mark < 0 && doomed.remove(series.path);
    if (settings.ifExists == IfExists.REPLACE) {
      remove(doomed, overwrites ? List.of(series.path) : List.of());
    } else {
      series.mark = Math.max(series.mark, highest(plain));
    }
    if (overwrites) {
      series.mark = Math.max(series.mark, 0);
      return OpenFile.overwrite(io, series.path);
    }
    return null;
  }

  /** The files of a path that are to be replaced. Fails if one of them must stay. */
  private List<String> doomedFiles(String path) {
    List<String> names = new ArrayList<>();
    boolean stated = settings.ifExists != IfExists.UNSET;
    if (isSpecial(path)) {
      return names;
    }
    if (isNumbered() && (stated || isOneFile(path))) {
      names.add(path);
    }
    if (stated) {
      earlier.marksOf(parse(path)).forEach(mark -> names.add(settings.pattern.name(path, mark)));
    }
    // Two paths may spell one file, and a device may be called `a_000001`.
    names.removeIf(name -> io.ledger().isWritten(real(name)));
    // A folder is no earlier file, and the series passes over its name.
    names.removeIf(name -> Files.isDirectory(io.locate(name), NOFOLLOW_LINKS));
    for (String name : names) {
      if (settings.ifExists != IfExists.FAIL) {
        ReplaceStrategy.decide(io.ledger(), real(name), name, ReplaceStrategy.Writer.ROLLING_SINK);
      } else if (Files.exists(io.locate(name), NOFOLLOW_LINKS)) {
        String property = settings.properties.spelt("ifExists");
        throw new Failure(
            Kind.IO_FAILURE, name + ": the file exists, and " + property + " is fail");
      }
    }
    return settings.ifExists == IfExists.FAIL ? new ArrayList<>() : names;
  }

  /** Whether the path is literal and has never rolled, not even for a new column. */
  private boolean isOneFile(String path) {
    return !isTemplate() && !settings.schedule.rolls() && highest(parse(path)) < 0;
  }

  /** Removes the files, or none if another run is writing one of them or of {@code kept}. */
  private void remove(List<String> names, List<String> kept) throws IOException {
    for (List<String> some : List.of(kept, names)) {
      for (String name : some) {
        if (Files.isRegularFile(io.locate(name), NOFOLLOW_LINKS)) {
          OpenFile.own(io, name).close();
        }
      }
    }
    for (String name : names) {
      Files.deleteIfExists(io.locate(name));
    }
  }

  /** Makes a file, or gives null if its name is taken here, in the archive or by this run. */
  private @Nullable OpenFile createNew(String name, boolean followsLink) throws IOException {
    Path real = real(name);
    if (io.ledger().isWritten(real)
        || (!followsLink && Files.isSymbolicLink(io.locate(name)))
        || io.ledger().isTapped(real)) {
      return null;
    }
    OpenFile file;
    try {
      file = OpenFile.create(io, name);
    } catch (FileAlreadyExistsException taken) {
      return null;
    }
    // Only now: until then, another run may have held the name and been moving its file.
    Path archived = archived(real);
    if (archived != null && Files.exists(archived, NOFOLLOW_LINKS)) {
      file.close();
      Files.delete(real);
      return null;
    }
    io.ledger().replace(real, name);
    return file;
  }

  /** Goes on at a name whose file was taken away, unless other content is there now. */
  private @Nullable OpenFile retake(String name) throws IOException {
    Path named = io.locate(name);
    if (isTemplate() && Files.isSymbolicLink(named)) {
      return null;
    }
    try {
      if (!Files.exists(named)) {
        return OpenFile.create(io, name);
      }
    } catch (FileAlreadyExistsException madeByTheRotation) {
      // It is taken below, if it is empty.
    }
    OpenFile file = Files.size(named) == 0 ? OpenFile.ownIfFree(io, name) : null;
    if (file != null && file.size() > 0) {
      file.close();
      return null;
    }
    return file;
  }

  /** Holds a pipe open until the run ends, as its reader would take a roll for the end. */
  private void holdOpen(Series series) throws IOException {
    if (!series.begun) {
      series.begun = true;
      OpenFile pipe = OpenFile.own(io, series.path);
      io.closeAtEnd(
          () -> {
            try {
              pipe.close();
            } catch (IOException e) {
              throw OsErrors.failure(series.path, e);
            }
          });
    }
  }

  private long highest(Path plain) {
    NavigableSet<Long> marks = earlier.marksOf(plain);
    return marks.isEmpty() ? -1 : marks.last();
  }

  /** Where the hook would move a file to, or null if it stays. */
  private @Nullable Path archived(Path file) {
    Path moved = archive == null ? null : archive.resolve(file.getFileName());
    return moved == null || SymbolicLinks.resolve(moved).equals(SymbolicLinks.resolve(file))
        ? null
        : moved;
  }

  /** Whether the path is a pipe or a device, which takes every file of its series. */
  private boolean isSpecial(String path) {
    return isNumbered() && SymbolicLinks.isSpecial(real(path));
  }

  private boolean isNumbered() {
    return settings.pattern == NamePattern.NONE;
  }

  private Path real(String name) {
    return SymbolicLinks.resolve(io.locate(name));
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
