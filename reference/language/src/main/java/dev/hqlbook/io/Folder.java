package dev.hqlbook.io;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.io.fs.OsErrors;
import dev.hqlbook.io.fs.PathValue;
import dev.hqlbook.io.fs.SymbolicLinks;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.Printer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code folder("p")}: listed, or read as its files one after another. See {@code
 * book/io/paths.md}.
 */
public record Folder(PathValue path) implements Tappable {
  /** Something in a folder, by its path from there. A link is described, not followed. */
  public record Entry(PathValue relative, BasicFileAttributes attributes) {}

  /** What is at a path, or null if nothing is. */
  public static @Nullable BasicFileAttributes inspect(Io io, PathValue path) {
    Path located = io.locate(path.text());
    try {
      return Files.readAttributes(located, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    } catch (IOException e) {
      Path parent = located.getParent();
      if (e instanceof NoSuchFileException || (parent != null && Files.isRegularFile(parent))) {
        return null;
      }
      throw OsErrors.failure(path.text(), e);
    }
  }

  /** All down to {@code depth} levels, by name, each folder before its contents. */
  public List<Entry> list(Io io, int depth) {
    if (!Files.isDirectory(io.locate(path.text()))) {
      throw new Failure(Kind.IO_FAILURE, path.text() + ": no folder is there");
    }
    io.waiting().flush();
    List<Entry> found = new ArrayList<>();
    visit(io, new PathValue(""), depth, found);
    return found;
  }

  @Override
  public Supplier<Cursor> tap(ReadRequest reading) {
    List<NamedFile> files = files(reading.io()).stream().map(NamedFile::of).toList();
    return new FileList.Listed(files, null).tap(reading);
  }

  /**
   * The paths of the files that reading it takes, in name order. Dot files and Spark's marker are
   * left out.
   */
  public List<String> files(Io io) {
    List<String> files = new ArrayList<>();
    boolean subfolders = false;
    for (Entry entry : list(io, 1)) {
      String file = path.join(entry.relative.text()).text();
      if (entry.relative.text().startsWith(".") || entry.relative.text().equals("_SUCCESS")) {
        continue;
      }
      if (Files.isRegularFile(io.locate(file))) {
        files.add(file);
      } else {
        subfolders |= Files.isDirectory(io.locate(file));
      }
    }
    if (files.isEmpty() && subfolders) {
      throw new Failure(
              Kind.IO_FAILURE,
              path.text() + ": it holds only subfolders, which a read does not enter")
          .with(
              Note.HELP,
              ("read their files with `" + show() + " | walk | filter(e => e.kind == \"file\")")
                  + " | flat_map(e => source(file(e.path), FORMAT))`");
    }
    return files;
  }

  @Override
  public String show() {
    return "folder(" + Printer.quoted(path.text()) + ")";
  }

  private void visit(Io io, PathValue within, int depth, List<Entry> found) {
    for (String name : names(io, path.join(within.text()).text())) {
      Guard.poll();
      PathValue relative = within.join(name);
      BasicFileAttributes attributes = inspect(io, path.join(relative.text()));
      if (attributes != null) {
        found.add(new Entry(relative, attributes));
        if (attributes.isDirectory() && depth > 1) {
          visit(io, relative, depth - 1, found);
        }
      }
    }
  }

  private static List<String> names(Io io, String folder) {
    io.ledger().list(SymbolicLinks.resolve(io.locate(folder)));
    try (Stream<Path> children = Files.list(io.locate(folder))) {
      return children.map(child -> name(folder, child)).sorted(Order::compareText).toList();
    } catch (IOException e) {
      throw io.unopened(folder, e);
    } catch (UncheckedIOException e) {
      throw OsErrors.failure(folder, e);
    }
  }

  /** A name that is not UTF-8 would not lead back to its file, which would be passed over. */
  private static String name(String folder, Path child) {
    String name = String.valueOf(child.getFileName());
    if (name.contains("\uFFFD") && !child.resolveSibling(name).equals(child)) {
      throw new Failure(Kind.IO_FAILURE, folder + ": the name " + name + " is not UTF-8");
    }
    return name;
  }
}
