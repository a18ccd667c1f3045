package dev.hqlbook.conformance.include;

import dev.hqlbook.conformance.engine.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Where each line of a chapter was written. Examples count lines in the text with its includes
 * expanded, and all that names a line to the user translates it here.
 */
public final class Origins {
  private final Path file;
  private final List<Line> lines;
  private final Map<Path, Bytes> files;
  private final Set<Path> cutByNumber;

  Origins(Path file, List<Line> lines, Map<Path, Bytes> files, Set<Path> cutByNumber) {
    this.file = file;
    this.lines = lines;
    this.files = files;
    this.cutByNumber = cutByNumber;
  }

  /** Those of a file that is taken as it is. */
  public static Origins plain(Path file, Bytes content) {
    return new Origins(file, List.of(), Map.of(file, content), Set.of());
  }

  /** The chapter's own file. */
  public Path file() {
    return file;
  }

  /** The chapter's file and all that it includes, with their bytes as they were read. */
  public Map<Path, Bytes> files() {
    return files;
  }

  /** Whether the text is the file's, byte for byte. */
  public boolean isPlain() {
    return lines.isEmpty();
  }

  /** Whether the chapter includes a part of this file by line numbers. */
  public boolean cutsByNumber(Path included) {
    return cutByNumber.contains(included);
  }

  /** Where a line was written. */
  public Location of(int line) {
    return isPlain() ? new Location(file, line) : at(line).origin();
  }

  /** Where a line was written, unless it is pieced together or stands for nothing. */
  public Optional<Location> ofWhole(int line) {
    return isPlain() || at(line).whole() ? Optional.of(of(line)) : Optional.empty();
  }

  /** The line of the chapter's own file that holds or includes a line. */
  public int chapterLine(int line) {
    return isPlain() ? line : at(line).chapterLine();
  }

  /** A line as a message mentions it: {@code line 7}, and with includes {@code a.md:7}. */
  public String mention(int line) {
    return isPlain() ? "line " + line : of(line).toString();
  }

  /** The lines that the chapter takes from this file. */
  public Set<Integer> linesFrom(Path included) {
    return lines.stream()
        .filter(line -> line.origin().file().equals(included))
        .map(line -> line.origin().line())
        .collect(Collectors.toSet());
  }

  private Line at(int line) {
    return lines.get(Math.max(1, Math.min(line, lines.size())) - 1);
  }
}
