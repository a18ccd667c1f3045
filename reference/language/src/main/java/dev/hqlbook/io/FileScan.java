package dev.hqlbook.io;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.format.Bound;
import dev.hqlbook.format.compression.Compression;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A read of regular files, one after another. They never make it wait and can be read twice, so a
 * plan may read them in parts. See {@code book/io/reading.md}.
 */
public final class FileScan implements Supplier<Cursor> {
  /**
   * How a plan reads.
   *
   * @param onlyKeys the keys that are looked at, or null for all
   * @param hinted whether, with all keys, most records are dropped after a look at a few
   * @param bounds the tests that each document meets first
   */
  public record Split(
      int partBytes, @Nullable Set<String> onlyKeys, boolean hinted, List<Bound> bounds) {}

  /** A file of up to this many parts is one part, unless it is compressed. */
  private static final int WHOLE_PARTS = 4;

  private record Input(NamedFile endpoint, Path path, Supplier<DocumentCursor> passes) {
    long size() {
      try {
        return Files.size(path);
      } catch (IOException reportedWhenItIsOpened) {
        return 0;
      }
    }
  }

  private final List<Input> inputs;

  private FileScan(List<Input> inputs) {
    this.inputs = inputs;
  }

  static FileScan of(NamedFile endpoint, Path path, Supplier<DocumentCursor> passes) {
    return new FileScan(List.of(new Input(endpoint, path, passes)));
  }

  /** The reads in turn. It is a FileScan if they all are. */
  public static Supplier<Cursor> inTurn(List<Supplier<Cursor>> reads) {
    List<Input> all = new ArrayList<>();
    for (Supplier<Cursor> read : reads) {
      if (!(read instanceof FileScan scan)) {
        return () -> new InTurn(reads.iterator());
      }
      all.addAll(scan.inputs);
    }
    return new FileScan(all);
  }

  @Override
  public Cursor get() {
    return inputs.size() == 1 ? inputs.get(0).passes.get() : over(input -> input.passes.get());
  }

  /** This read for steps that use only the members of the documents that are arrays. */
  public FileScan spreading() {
    List<Input> all = new ArrayList<>();
    for (Input input : inputs) {
      all.add(new Input(input.endpoint, input.path, () -> input.passes.get().spreading()));
    }
    return new FileScan(all);
  }

  /** A pass that replaces one that was given up. */
  public Cursor again() {
    return over(input -> input.passes.get().again());
  }

  /**
   * Whether the first document has each key that the program reads. If not, the warning of a
   * misspelt key depends on how far the read goes, so nothing may be read ahead.
   */
  public boolean startsWithAllKeys() {
    try (DocumentCursor pass = inputs.get(0).passes.get()) {
      return pass.next() != null && pass.hasSeenAllKeys();
    } catch (Failure metAgainByTheRead) {
      return false;
    }
  }

  /** For each file, what begins a pass that hands out {@link Cursor#nextPart parts}. */
  public List<Supplier<Cursor>> inParts(Split split) {
    return each(
        input -> {
          int parts = input.endpoint.compression() == Compression.NONE ? WHOLE_PARTS : 1;
          return input.passes.get().inParts(split, input.size() <= (long) parts * split.partBytes);
        });
  }

  /** A file that another process is to read. */
  public record Claimed(NamedFile endpoint, Path path, @Nullable String nameKey, long size) {}

  /** Opens and closes each file, so that it counts as read, and fails as a read would begin to. */
  public List<Claimed> claim() {
    List<Claimed> files = new ArrayList<>();
    for (Input input : inputs) {
      try (DocumentCursor pass = input.passes.get()) {
        files.add(new Claimed(input.endpoint, input.path, pass.touch().nameKey(), input.size()));
      }
    }
    return files;
  }

  /** The bytes in all the files. */
  public long size() {
    long size = 0;
    for (Input input : inputs) {
      size += input.size();
    }
    return size;
  }

  /** Whether a write to the endpoint is sure to leave these files alone. */
  public boolean isApartFrom(Io io, Value endpoint) {
    if (endpoint instanceof NamedFile named) {
      Path written = named.resolve(io);
      return inputs.stream().noneMatch(input -> FileAccessLog.isSameFile(input.path, written));
    }
    return endpoint instanceof StandardOutput;
  }

  private Cursor over(Function<Input, Cursor> pass) {
    return new InTurn(each(pass).iterator());
  }

  private List<Supplier<Cursor>> each(Function<Input, Cursor> pass) {
    List<Supplier<Cursor>> passes = new ArrayList<>();
    for (Input input : inputs) {
      passes.add(() -> pass.apply(input));
    }
    return passes;
  }

  private static final class InTurn implements Cursor {
    private final Iterator<Supplier<Cursor>> files;
    private Cursor current = Cursor.EMPTY;

    InTurn(Iterator<Supplier<Cursor>> files) {
      this.files = files;
    }

    @Override
    public @Nullable Value next() {
      Value document = current.next();
      while (document == null && files.hasNext()) {
        current = files.next().get();
        document = current.next();
      }
      return document;
    }

    @Override
    public void close() {
      current.close();
    }

    @Override
    public void abandon() {
      current.abandon();
    }
  }
}
