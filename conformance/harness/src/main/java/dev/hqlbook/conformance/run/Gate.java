package dev.hqlbook.conformance.run;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.files.AtomicFile;
import dev.hqlbook.conformance.run.Baseline.Entry;
import dev.hqlbook.conformance.run.Verdict.Kind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Compares a run with its baseline, and fails it for any change, better or worse ({@code
 * book/harness/gate.md}).
 */
public final class Gate {
  /** The gate without a baseline, where every failure is new. */
  public static final Gate STRICT =
      new Gate(Baseline.EMPTY, "", List.of(), id -> false, Allowances.NONE);

  /** A disagreement between the baseline and the run. */
  public record Objection(String id, int line, String message) {}

  private final Baseline baseline;
  private final String file;
  private final List<ExampleIdentity> examples;
  private final Predicate<String> selected;
  private final Allowances allowances;

  /** For each entry whose example still exists, that example's current identity. */
  private final Map<ExampleIdentity, ExampleIdentity> followed;

  /** Those entries, by the id that the example has now. */
  private final Map<String, Entry> listed = new HashMap<>();

  /** The entries that are globs, the last line first. */
  private final List<Entry> globs = new ArrayList<>();

  /**
   * A gate for one run.
   *
   * @param file the baseline's file, for messages; empty if there is none
   * @param examples all that were read, whether selected or not
   * @param selected whether the run, in some shard, would take an example of this id
   * @param allowances those of the run
   */
  public Gate(
      Baseline baseline,
      String file,
      List<ExampleIdentity> examples,
      Predicate<String> selected,
      Allowances allowances) {
    this.baseline = baseline;
    this.file = file;
    this.examples = examples;
    this.selected = selected;
    this.allowances = allowances;
    this.followed =
        ExampleIdentity.follow(baseline.entries().stream().map(Entry::example).toList(), examples);
    for (Entry entry : baseline.entries()) {
      ExampleIdentity now = followed.get(entry.example());
      if (now != null) {
        listed.put(now.id(), entry);
      } else if (entry.isGlob()) {
        globs.add(0, entry);
      }
    }
  }

  /**
   * The gate of a baseline's file for a run of some books.
   *
   * @param mayBeNew whether a missing file is an empty baseline, and no error
   */
  public static Gate read(
      Path file, boolean mayBeNew, List<Book> books, Selection selection, Allowances allowances) {
    if (!mayBeNew && !Files.exists(file)) {
      throw new BookException(file + ": there is no such baseline; --update-baseline writes it");
    }
    return new Gate(
        Files.exists(file) ? Baseline.read(file) : Baseline.EMPTY,
        file.toString(),
        ExampleIdentity.all(books),
        selection.covering(books),
        allowances);
  }

  /** The baseline. */
  public Baseline baseline() {
    return baseline;
  }

  /** Writes the baseline to its file. */
  public void save() {
    AtomicFile.write(Path.of(file), Bytes.of(baseline.text()));
  }

  /** The baseline's file; empty if there is none. */
  public String file() {
    return file;
  }

  /** Whether the example failed, and in the way that is listed. */
  public boolean expects(Result result) {
    Entry entry = entryOf(result.id());
    Kind kind = result.verdict().kind();
    return entry != null && kind.failed() && entry.accepts(kind);
  }

  /** Whether the baseline expects some example to pass. */
  public boolean expectsPasses() {
    return examples.stream()
        .map(example -> entryOf(example.id()))
        .anyMatch(entry -> entry == null || entry.accepts(Kind.PASSED));
  }

  /** An example's own line, or else the last glob that matches it. */
  private @Nullable Entry entryOf(String id) {
    return listed.containsKey(id) ? listed.get(id) : globOf(id, globs);
  }

  private static @Nullable Entry globOf(String id, List<Entry> among) {
    for (Entry glob : among) {
      if (WildcardPattern.matches(glob.example().id(), id)) {
        return glob;
      }
    }
    return null;
  }

  /** Whether this result alone fails the run. */
  public boolean rejects(Result result) {
    return result.verdict().kind().failed() ? !expects(result) : objection(result).isPresent();
  }

  /** Whether the run is good. */
  public boolean passes(List<Result> results) {
    return results.stream().noneMatch(this::rejects) && outdated().isEmpty();
  }

  /** The disagreements between the results and the baseline's entries. */
  public List<Objection> objections(List<Result> results) {
    List<Objection> all = new ArrayList<>();
    results.forEach(result -> objection(result).ifPresent(all::add));
    all.addAll(outdated());
    return all;
  }

  /** A warning if the baseline is of version 1, or was written with other features. */
  public Optional<String> caveat(Set<String> features) {
    Baseline.Conditions recorded = baseline.conditions();
    if (file.isEmpty() || (recorded != null && recorded.features().equals(features))) {
      return Optional.empty();
    }
    return Optional.of(
        recorded == null
            ? file
                + " is of version 1, which knows neither skips nor the content of examples; --update-baseline upgrades it."
            : file
                + " was written with the features "
                + recorded.features()
                + ", and this run has "
                + features
                + ".");
  }

  /** How a result disagrees with its entry, or is a new skip. */
  public Optional<Objection> objection(Result result) {
    Entry entry = entryOf(result.id());
    Kind kind = result.verdict().kind();
    if (entry != null && entry.accepts(kind)) {
      return Optional.empty();
    }
    if (result.verdict() instanceof Verdict.Skipped skipped) {
      return baseline.conditions() == null
          ? Optional.empty()
          : Optional.of(
              new Objection(
                  result.id(),
                  entry == null ? 1 : entry.line(),
                  result.id() + " is newly skipped: " + skipped.reason()));
    }
    // An engine that has gained a feature runs more, and only a failure there is held against it.
    if (entry == null || entry.accepts(Kind.SKIPPED) || entry.accepts(Kind.PASSED)) {
      return Optional.empty();
    }
    String now = kind.failed() ? "is now a " + kind.label() : "passes unexpectedly";
    return Optional.of(
        new Objection(
            result.id(),
            entry.line(),
            result.id() + " is listed as a " + entry.label() + ", but " + now));
  }

  /** The entries whose examples are gone, and the allowances that the baseline did not have. */
  public List<Objection> outdated() {
    List<Objection> all = new ArrayList<>();
    for (Entry entry : baseline.entries()) {
      if (isStale(entry)) {
        String id = entry.example().id();
        String what =
            entry.isGlob()
                ? "matches no example"
                : entry.example().fingerprint().isEmpty()
                    ? "no longer exists"
                    : "has changed or no longer exists";
        all.add(new Objection(id, entry.line(), id + " is listed, but " + what));
      }
    }
    Baseline.Conditions recorded = baseline.conditions();
    for (String allowance : allowances.lines()) {
      if (recorded != null && !recorded.allowances().contains(allowance)) {
        all.add(
            new Objection(
                "allowance",
                1,
                "this run has the allowance `"
                    + allowance
                    + "`, which the baseline was written without"));
      }
    }
    return all;
  }

  private boolean isStale(Entry entry) {
    String id = entry.example().id();
    return !followed.containsKey(entry.example())
        && selected.test(id)
        && !(entry.isGlob()
            && examples.stream().anyMatch(e -> WildcardPattern.matches(id, e.id())));
  }

  /** Whether a glob is still true of an example, or may be of one that did not run. */
  private boolean stillHolds(Entry glob, Map<String, Result> results) {
    return !selected.test(glob.example().id())
        || examples.stream()
            .map(ExampleIdentity::id)
            .filter(id -> glob.equals(globOf(id, globs)))
            .map(results::get)
            .anyMatch(result -> result == null || glob.accepts(result.verdict().kind()));
  }

  /**
   * The gate that these results would pass. Reasons, comments, globs and flaky entries are kept,
   * and so are the entries of examples that were not run.
   */
  public Gate updated(List<Result> results, Set<String> features) {
    Map<String, Result> unlisted = new LinkedHashMap<>();
    results.forEach(result -> unlisted.put(result.id(), result));
    List<Entry> keptGlobs = globs.stream().filter(glob -> stillHolds(glob, unlisted)).toList();
    List<Entry> next = new ArrayList<>();
    // A comment may be about the lines below its own, so it outlives its entry.
    List<String> comments = new ArrayList<>();
    Map<String, String> formerReasons = new HashMap<>();
    for (Entry old : baseline.entries()) {
      comments.addAll(old.comments());
      ExampleIdentity now = followed.get(old.example());
      Result result = now == null ? null : unlisted.remove(now.id());
      boolean holds = result == null || old.accepts(result.verdict().kind());
      Set<Kind> kinds = result == null || holds ? old.kinds() : Set.of(result.verdict().kind());
      boolean passes = kinds.equals(Set.of(Kind.PASSED));
      boolean needed =
          globs.contains(old)
              ? keptGlobs.contains(old)
              : !passes || now == null || globOf(now.id(), keptGlobs) != null;
      if (isStale(old)) {
        formerReasons.put(old.example().id(), old.reason());
      } else if (needed) {
        next.add(
            new Entry(
                now == null ? old.example() : now,
                kinds,
                passes && !holds ? "" : old.reason(),
                old.line(),
                List.copyOf(comments)));
        comments.clear();
      }
    }
    for (Result result : unlisted.values()) {
      String former = formerReasons.getOrDefault(result.id(), "");
      Kind kind = result.verdict().kind();
      Entry glob = globOf(result.id(), keptGlobs);
      if (glob == null ? kind != Kind.PASSED : !glob.accepts(kind)) {
        next.add(
            new Entry(
                result.identity(),
                Set.of(kind),
                "",
                0,
                former.isEmpty()
                    ? List.of()
                    : List.of("# The example that had this id before: " + former)));
      }
    }
    comments.addAll(baseline.closingComments());
    Baseline written =
        new Baseline(new Baseline.Conditions(features, allowances.lines()), next, comments);
    return new Gate(written, file, examples, selected, allowances);
  }
}
