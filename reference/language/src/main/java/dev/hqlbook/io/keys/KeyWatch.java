package dev.hqlbook.io.keys;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.NearestName;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What one read has shown of the keys that the program reads from it. A key is given as its path,
 * in which a list stands for its members. See {@code book/language/short-functions.md}.
 */
public final class KeyWatch {
  /** Only the first inputs of a read are searched for similar keys. */
  public static final int MOST_INPUTS = 10;

  private final Map<List<String>, Span> wanted;
  private final Consumer<Failure> warn;
  private final Set<List<String>> unseen;
  private final Set<List<String>> warned = new HashSet<>();
  private final Map<List<String>, Set<String>> similar = new HashMap<>();
  private final Set<String> searched = new HashSet<>();

  /** Whether any header has had the column, for each column that the program reads. */
  private final Map<List<String>, Boolean> inHeader = new HashMap<>();

  private int mostInputs = MOST_INPUTS;

  /** Watches for the paths of {@code wanted}, each with the place where the program reads it. */
  public KeyWatch(Map<List<String>, Span> wanted, Consumer<Failure> warn) {
    this.wanted = wanted;
    this.warn = warn;
    this.unseen = new LinkedHashSet<>(wanted.keySet());
  }

  /** Says that another process looks for the similar keys. */
  public synchronized void skipSearch() {
    mostInputs = 0;
  }

  /** Warns of each key that was never seen, now that the program is done with the read. */
  public synchronized void finish() {
    for (List<String> path : unseen) {
      warn(path, "no document has the key `" + last(path) + "`");
    }
  }

  /** Whether a key has been taken for a misspelt one. */
  public synchronized boolean hasWarned() {
    return !warned.isEmpty();
  }

  /** The paths that no document has had so far. */
  public synchronized List<List<String>> unseen() {
    return new ArrayList<>(unseen);
  }

  /** The keys that no document and no header has had so far, each with dots along its path. */
  public synchronized List<String> missing() {
    return wanted.keySet().stream()
        .filter(path -> unseen.contains(path) || !inHeader.getOrDefault(path, true))
        .map(path -> String.join(".", path))
        .toList();
  }

  /** Hears that some document has each of these paths. */
  public synchronized void saw(Collection<List<String>> paths) {
    paths.forEach(unseen::remove);
  }

  /** Warns at once of each key that is not a column. */
  synchronized void settle(String input, List<String> columns) {
    for (List<String> path : wanted.keySet()) {
      if (path.size() != 1) {
        continue;
      }
      boolean isColumn = columns.contains(last(path));
      inHeader.merge(path, isColumn, Boolean::logicalOr);
      if (!isColumn) {
        columns.forEach(column -> consider(path, column));
        warn(path, input + " has no column `" + last(path) + "`");
      }
    }
  }

  /** Whether the documents of this input are to be {@link #search searched}. */
  synchronized boolean searches(String input) {
    return searched.contains(input) || (searched.size() < mostInputs && searched.add(input));
  }

  /** Notes the document's keys that are like one that has not been seen. */
  synchronized void search(Value document) {
    for (List<String> path : unseen) {
      anyRecord(
          document,
          path,
          0,
          record -> {
            record.keys().names().forEach(key -> consider(path, key));
            return false;
          });
    }
  }

  static boolean has(Value document, List<String> path) {
    return anyRecord(document, path, 0, record -> record.get(last(path)) != null);
  }

  /** Tests the records that would hold the path's last key, until one passes. */
  private static boolean anyRecord(
      @Nullable Value value, List<String> path, int depth, Predicate<DataRecord> test) {
    if (value instanceof DataRecord record) {
      return depth == path.size() - 1
          ? test.test(record)
          : anyRecord(record.get(path.get(depth)), path, depth + 1, test);
    } else if (value instanceof ListValue list) {
      for (Value member : list.items()) {
        if (anyRecord(member, path, depth, test)) {
          return true;
        }
      }
    }
    return false;
  }

  /** A key that the program reads too is another spelling on purpose, and is not suggested. */
  private void consider(List<String> path, String key) {
    if (NearestName.isSlip(last(path), key)) {
      List<String> sibling = new ArrayList<>(path.subList(0, path.size() - 1));
      sibling.add(key);
      if (!wanted.containsKey(sibling)) {
        similar.computeIfAbsent(path, first -> new TreeSet<>()).add(key);
      }
    }
  }

  private void warn(List<String> path, String message) {
    Set<String> keys = similar.get(path);
    if (keys != null && warned.add(path)) {
      String nearest =
          Objects.requireNonNullElse(NearestName.nearest(last(path), keys), keys.iterator().next());
      warn.accept(
          new Failure(Kind.UNKNOWN_FIELD, message, Objects.requireNonNull(wanted.get(path)))
              .with(Note.HELP, "did you mean `" + nearest + "`?"));
    }
  }

  private static String last(List<String> path) {
    return path.get(path.size() - 1);
  }
}
