package dev.hqlbook.io;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.io.fs.Glob;
import dev.hqlbook.io.fs.PathValue;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.Printer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code files(…)}: files that are read one after another. See {@code book/io/paths.md}. */
public sealed interface FileList extends Tappable {
  /** The files to read, in order. */
  List<NamedFile> files(Io io);

  /** The key under which each record gets its file's path, or null for none. */
  @Nullable String nameKey();

  /** The files are those there now, so a sink into the same folder does not feed the read. */
  @Override
  default Supplier<Cursor> tap(ReadRequest reading) {
    List<Supplier<Cursor>> passes = new ArrayList<>();
    for (NamedFile file : files(reading.io())) {
      passes.add(file.tap(reading, nameKey()));
    }
    return FileScan.inTurn(passes);
  }

  /** The files that a program lists. */
  record Listed(List<NamedFile> all, @Nullable String nameKey) implements FileList {
    @Override
    public List<NamedFile> files(Io io) {
      return all;
    }

    @Override
    public String show() {
      String files = all.stream().map(NamedFile::show).collect(Collectors.joining(", "));
      return "files([" + files + "]" + option("name_key", nameKey) + ")";
    }
  }

  /** The files that fit a glob, by path. As in a shell, a wildcard passes over dot files. */
  record Matching(String pattern, @Nullable Charset encoding, @Nullable String nameKey)
      implements FileList {
    @Override
    public List<NamedFile> files(Io io) {
      Set<PathValue> found = new TreeSet<>();
      PathValue root = new PathValue(pattern.startsWith("/") ? "/" : "");
      collect(io, root, PathValue.segments(pattern), found);
      if (found.isEmpty()) {
        throw new Failure(Kind.IO_FAILURE, "no file matches " + Printer.quoted(pattern));
      }
      return found.stream().map(path -> NamedFile.of(path.text(), encoding)).toList();
    }

    @Override
    public String show() {
      String options =
          option("encoding", encoding == null ? null : encoding.name())
              + option("name_key", nameKey);
      return "files(" + Printer.quoted(pattern) + options + ")";
    }

    /** Lists only the folders that the segments lead to. */
    private static void collect(Io io, PathValue at, List<String> segments, Set<PathValue> found) {
      Guard.poll();
      PathValue here = at.text().isEmpty() ? new PathValue(".") : at;
      if (segments.isEmpty()) {
        if (Files.isRegularFile(io.locate(here.text()))) {
          found.add(at);
        }
        return;
      }
      String segment = segments.get(0);
      List<String> rest = segments.subList(1, segments.size());
      if (!Glob.hasWildcard(segment)) {
        collect(io, at.join(segment), rest, found);
      } else if (Files.isDirectory(io.locate(here.text()))) {
        Glob glob = new Glob(segment);
        boolean anyDepth = segment.equals("**");
        if (anyDepth) {
          collect(io, at, rest.isEmpty() ? List.of("*") : rest, found);
        }
        for (Folder.Entry entry : new Folder(here).list(io, 1)) {
          String name = entry.relative().text();
          boolean visible = segment.startsWith(".") || !name.startsWith(".");
          boolean fits =
              anyDepth ? entry.attributes().isDirectory() : glob.matches(entry.relative());
          if (visible && fits) {
            collect(io, at.join(name), anyDepth ? segments : rest, found);
          }
        }
      }
    }
  }

  private static String option(String name, @Nullable String text) {
    return text == null ? "" : ", " + name + " = " + Printer.quoted(text);
  }
}
