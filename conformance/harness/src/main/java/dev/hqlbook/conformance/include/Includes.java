package dev.hqlbook.conformance.include;

import dev.hqlbook.conformance.engine.Bytes;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Expands the includes of one chapter as mdBook does ({@code book/harness/adopting.md}). */
public final class Includes {
  /** A chapter's text with its includes in place. */
  public record Expansion(Bytes text, Origins origins) {}

  private static final int DEPTH_LIMIT = 10;
  private static final int COUNT_LIMIT = 10_000;
  private static final int LINE_LIMIT = 1_000_000;
  private static final int SIZE_LIMIT = 64 << 20;

  /** How each of mdBook's helpers starts. */
  private static final String OPENING = "\\{\\{\\h*+#(?:include|rustdoc_include|playground|title)";

  /** After a backslash it is text. Words after the first are ignored. */
  private static final Pattern DIRECTIVE =
      Pattern.compile(
          "\\\\(" + OPENING + ")|\\{\\{\\h*+#(rustdoc_)?include\\h++([^{}\\s]++)[^{}]*+}}");

  private final Path chapter;
  private final Boundary boundary;
  private final Function<Path, Bytes> reader;
  private final Map<Path, Bytes> files = new HashMap<>();
  private final Map<Path, List<String>> linesByFile = new HashMap<>();
  private final Set<Path> cutByNumber = new HashSet<>();
  private final Set<String> faults = new LinkedHashSet<>();
  private int chapterLine;
  private int count;
  private int lineCount;
  private long size;

  private Includes(Path chapter, Boundary boundary, Function<Path, Bytes> reader) {
    this.chapter = chapter;
    this.boundary = boundary;
    this.reader = reader;
  }

  /** Whether a text has to be expanded. */
  public static boolean occurIn(String text) {
    return text.contains("{{") && DIRECTIVE.matcher(text).find();
  }

  /** The text that expands to this one. */
  public static String escape(String text) {
    return text.replaceAll(OPENING, "\\\\$0");
  }

  /**
   * Expands a chapter.
   *
   * @param reader gives the bytes of the chapter and of each text file that it includes
   * @throws IncludeError with a line for each fault
   */
  public static Expansion expand(Path chapter, Boundary boundary, Function<Path, Bytes> reader) {
    return new Includes(chapter, boundary, reader).expand();
  }

  /** A chapter's file and those that it includes, even if some of its includes are at fault. */
  public static Set<Path> filesOf(Path chapter, Boundary boundary, Function<Path, Bytes> reader) {
    Includes includes = new Includes(chapter, boundary, reader);
    includes.expandedLines();
    return includes.files.keySet();
  }

  private List<Line> expandedLines() {
    List<Line> lines = new ArrayList<>();
    for (String text : linesOf(chapter)) {
      expand(text, new Location(chapter, ++chapterLine), chapter, 0, lines);
    }
    return lines;
  }

  private Expansion expand() {
    List<Line> lines = expandedLines();
    if (!faults.isEmpty()) {
      throw new IncludeError(String.join("\n", faults));
    }
    StringBuilder text = new StringBuilder();
    lines.forEach(line -> text.append(line.text()).append('\n'));
    return new Expansion(
        Bytes.of(text.toString()), new Origins(chapter, lines, files, cutByNumber));
  }

  /**
   * Adds the lines that one line stands for. Text before an include joins its first line, and text
   * after it the last.
   *
   * @param spelt the line's file as its include spells it, where the paths in the line start
   */
  private void expand(String text, Location at, Path spelt, int depth, List<Line> out) {
    StringBuilder pending = new StringBuilder();
    Line last = null;
    boolean includes = false;
    int copied = 0;
    for (Matcher found = DIRECTIVE.matcher(text); found.find(); copied = found.end()) {
      pending.append(text, copied, found.start());
      if (found.group(1) != null) {
        pending.append(found.group(1));
        continue;
      }
      includes = true;
      List<Line> included = include(found.group(3), found.group(2) != null, at, spelt, depth);
      for (int i = 0; i < included.size(); i++) {
        if (i > 0) {
          out.add(joined(pending, last, at));
          pending.setLength(0);
        }
        last = included.get(i);
        pending.append(last.text());
      }
    }
    pending.append(text, copied, text.length());
    out.add(
        includes ? joined(pending, last, at) : new Line(pending.toString(), at, true, chapterLine));
  }

  /** An included line, if nothing was joined to it. Otherwise the line is the include's. */
  private Line joined(StringBuilder text, @Nullable Line last, Location at) {
    return last != null && last.text().length() == text.length()
        ? last
        : new Line(text.toString(), at, false, chapterLine);
  }

  /** The lines that an include stands for; none if it is at fault. */
  private List<Line> include(String argument, boolean rustdoc, Location at, Path spelt, int depth) {
    List<Line> lines = new ArrayList<>();
    if (isOverLimit()) {
      return lines;
    }
    try {
      count++;
      if (depth == DEPTH_LIMIT) {
        count += COUNT_LIMIT;
        throw new IncludeError(
            "includes nest at most " + DEPTH_LIMIT + " deep; does a file include itself?");
      }
      Excerpt excerpt = Excerpt.parse(argument, rustdoc);
      Path written = spelt.resolveSibling(excerpt.path());
      Path file = nameOf(boundary.admit(written));
      List<String> all = linesOf(file);
      if (excerpt.isByNumber()) {
        cutByNumber.add(file);
      }
      for (int number : excerpt.select(all)) {
        size += all.get(number - 1).length();
        lineCount++;
        expand(all.get(number - 1), new Location(file, number), written, depth + 1, lines);
      }
      if (all.isEmpty()) {
        lines.add(new Line("", new Location(file, 1), true, chapterLine));
      }
      if (isOverLimit() && faults.isEmpty()) {
        throw new IncludeError(
            "a chapter has at most 10,000 includes, of a million lines and 64 MiB");
      }
    } catch (NoSuchFileException e) {
      faults.add(at + ": cannot include " + argument + ": there is no such file");
    } catch (IOException | InvalidPathException | IncludeError e) {
      faults.add(at + ": cannot include " + argument + ": " + e.getMessage());
    }
    return lines;
  }

  private boolean isOverLimit() {
    return count > COUNT_LIMIT || lineCount > LINE_LIMIT || size > SIZE_LIMIT;
  }

  /** One name for a file however it is reached, relative if the chapter's is. */
  private Path nameOf(Path real) throws IOException {
    return chapter.isAbsolute()
        ? real
        : chapter.getFileSystem().getPath("").toRealPath().relativize(real);
  }

  private List<String> linesOf(Path file) {
    return linesByFile.computeIfAbsent(
        file,
        unread -> {
          String text = files.computeIfAbsent(file, reader).text();
          return (text.startsWith("\uFEFF") ? text.substring(1) : text).lines().toList();
        });
  }
}
