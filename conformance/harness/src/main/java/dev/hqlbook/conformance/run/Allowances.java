package dev.hqlbook.conformance.run;

import dev.hqlbook.conformance.book.BookConfig;
import dev.hqlbook.conformance.book.EngineConfig;
import dev.hqlbook.conformance.book.Escapes;
import dev.hqlbook.conformance.engine.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The settings that relax the byte-for-byte comparison ({@code book/harness/book-toml.md}).
 *
 * @param location whether the wording of diagnostics may differ
 * @param rewrites the patterns that are rewritten before comparing
 * @param ignoredFiles globs of the paths that the engine may change unnoticed
 */
public record Allowances(boolean location, List<String> rewrites, List<String> ignoredFiles) {
  /** Everything is compared, byte for byte. */
  public static final Allowances NONE = new Allowances(false, List.of(), List.of());

  /** Those of an engine on a book. */
  public static Allowances of(BookConfig book, EngineConfig engine) {
    return new Allowances(
        engine.locationsOnly(),
        engine.rewrites().stream().map(rewrite -> rewrite.pattern().pattern()).toList(),
        union(book.ignoreFiles(), engine.ignoreFiles()));
  }

  /** These and the other's. */
  public Allowances and(Allowances other) {
    return new Allowances(
        location || other.location,
        union(rewrites, other.rewrites),
        union(ignoredFiles, other.ignoredFiles));
  }

  /** A sentence for each. */
  public List<String> sentences() {
    List<String> notes = new ArrayList<>();
    if (location) {
      notes.add("Diagnostics were compared by phase, kind and location, not by wording.");
    }
    if (!rewrites.isEmpty()) {
      notes.add(
          "The engine's output was rewritten by "
              + rewrites.size()
              + " pattern(s) before comparison.");
    }
    if (!ignoredFiles.isEmpty()) {
      notes.add("Changes to these files were ignored: " + String.join(", ", ignoredFiles) + ".");
    }
    return notes;
  }

  /** A word or two for each, for a badge. */
  public List<String> labels() {
    return Stream.of(
            location ? "by location" : "",
            rewrites.isEmpty() ? "" : "rewritten",
            ignoredFiles.isEmpty() ? "" : "files ignored")
        .filter(label -> !label.isEmpty())
        .toList();
  }

  /** A line for each, as a baseline records it. */
  List<String> lines() {
    List<String> lines = new ArrayList<>(location ? List.of("location") : List.of());
    rewrites.forEach(pattern -> lines.add("rewrite " + Escapes.encode(Bytes.of(pattern)).strip()));
    ignoredFiles.forEach(
        glob -> lines.add("ignore-files " + Escapes.encode(Bytes.of(glob)).strip()));
    return lines.stream().map(String::strip).toList();
  }

  private static List<String> union(List<String> some, List<String> more) {
    return Stream.concat(some.stream(), more.stream()).distinct().toList();
  }
}
