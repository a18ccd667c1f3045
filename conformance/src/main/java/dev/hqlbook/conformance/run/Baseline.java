package dev.hqlbook.conformance.run;

import dev.hqlbook.conformance.book.SourceText;
import dev.hqlbook.conformance.book.Spelling;
import dev.hqlbook.conformance.run.Verdict.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The failures that an engine is known to have: a line each, with id, kind and optional reason. */
public final class Baseline {
  /** No failure is known. */
  public static final Baseline EMPTY = new Baseline(new TreeMap<>(), List.of());

  private static final String HEADER = "# hql-book baseline, version ";
  private static final String VERSION = "1";

  /** A chapter's name may hold spaces and {@code #}, but what follows it in an id does not. */
  private static final Pattern LINE = Pattern.compile("(?s)(.*?#[^\\s#]++)\\s++(\\S++)\\s*+(.*)");

  private static final List<String> KINDS =
      Arrays.stream(Kind.values()).filter(Kind::failed).map(Kind::label).toList();

  /**
   * One known failure.
   *
   * @param line where the file lists it
   * @param comments the {@code #} lines above it, which move with it
   */
  public record Entry(String id, Kind kind, String reason, int line, List<String> comments) {}

  private final SortedMap<String, Entry> entries;
  private final List<String> closingComments;

  private Baseline(SortedMap<String, Entry> entries, List<String> closingComments) {
    this.entries = entries;
    this.closingComments = closingComments;
  }

  /** Reads a file, or reports its first wrong line. */
  public static Baseline read(Path file) {
    return parse(SourceText.read(file));
  }

  static Baseline parse(SourceText source) {
    SortedMap<String, Entry> entries = new TreeMap<>();
    List<String> comments = new ArrayList<>();
    int number = 0;
    for (String line : source.text().lines().map(String::strip).toList()) {
      number++;
      if (line.startsWith(HEADER)) {
        if (!line.equals(HEADER + VERSION)) {
          throw source.fault(number, "this baseline is of a later version; upgrade hql-book");
        }
      } else if (line.startsWith("#")) {
        comments.add(line);
      } else if (!line.isEmpty()) {
        Entry entry = entry(line, number, List.copyOf(comments), source);
        comments.clear();
        if (entries.put(entry.id(), entry) != null) {
          throw source.fault(number, entry.id() + " is listed twice");
        }
      }
    }
    return new Baseline(entries, comments);
  }

  private static Entry entry(String line, int number, List<String> comments, SourceText source) {
    Matcher parts = LINE.matcher(line);
    if (!parts.matches()) {
      throw source.fault(number, "a line is `chapter.md#example KIND`, then a reason if you like");
    }
    String kind = parts.group(2);
    if (!KINDS.contains(kind)) {
      throw source.fault(
          number, "`" + kind + "` is no kind of failure" + Spelling.hint(kind, KINDS));
    }
    Kind known = Kind.valueOf(kind.toUpperCase(Locale.ROOT));
    return new Entry(parts.group(1), known, parts.group(3), number, comments);
  }

  /** The known failures by id, sorted. */
  public Map<String, Entry> entries() {
    return Collections.unmodifiableMap(entries);
  }

  /** Whether the example failed, and in the way that is listed. */
  public boolean expects(Result result) {
    Entry entry = entries.get(result.id());
    return entry != null && entry.kind() == result.verdict().kind();
  }

  /**
   * The baseline that these results would pass. Reasons are kept, and so are the entries of
   * examples that were not run.
   *
   * @param gone whether an id names no example any more
   */
  public Baseline updated(List<Result> results, Predicate<String> gone) {
    SortedMap<String, Entry> next = new TreeMap<>(entries);
    next.keySet().removeIf(gone);
    for (Result result : results) {
      Kind kind = result.verdict().kind();
      Entry old = entries.getOrDefault(result.id(), new Entry(result.id(), kind, "", 0, List.of()));
      if (kind.failed()) {
        next.put(result.id(), new Entry(old.id(), kind, old.reason(), old.line(), old.comments()));
      } else if (kind == Kind.PASSED) {
        next.remove(result.id());
      }
    }
    // A comment may be about the lines below its own, so it outlives its entry.
    List<String> loose = new ArrayList<>();
    for (Entry old : entries.values()) {
      loose.addAll(old.comments());
      Entry kept = next.get(old.id());
      if (kept != null) {
        next.put(
            old.id(),
            new Entry(old.id(), kept.kind(), old.reason(), old.line(), List.copyOf(loose)));
        loose.clear();
      }
    }
    loose.addAll(closingComments);
    return new Baseline(next, loose);
  }

  /** The content of the file. */
  public String text() {
    List<String> lines = new ArrayList<>(List.of(HEADER + VERSION));
    for (Entry entry : entries.values()) {
      lines.addAll(entry.comments());
      lines.add((entry.id() + " " + entry.kind().label() + " " + entry.reason()).strip());
    }
    lines.addAll(closingComments);
    return String.join("\n", lines) + "\n";
  }
}
