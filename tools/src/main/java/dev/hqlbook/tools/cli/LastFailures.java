package dev.hqlbook.tools.cli;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.EngineConfig;
import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.files.AtomicFile;
import dev.hqlbook.conformance.run.Baseline;
import dev.hqlbook.conformance.run.ExampleIdentity;
import dev.hqlbook.conformance.run.Result;
import dev.hqlbook.conformance.run.Verdict;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * The examples that failed when they last ran on an engine, for {@code --only-failed}. They are
 * kept in the user's cache, as a baseline, since the book's folder may not be theirs to write in.
 */
final class LastFailures {
  private final Path file;

  LastFailures(Path cache, List<Book> books, EngineConfig engine) {
    String key =
        books.stream().map(book -> book.root().toAbsolutePath().normalize()).distinct().toList()
            + engine.name()
            + engine.kind()
            + engine.commandLine()
            + (engine.commandLine().isEmpty() ? "" : engine.directory().normalize());
    this.file =
        cache.resolve("failed-" + UUID.nameUUIDFromBytes(key.getBytes(StandardCharsets.UTF_8)));
  }

  /** The ids that those examples have now. One that was edited goes by its old id. */
  Set<String> ids(List<Book> books) {
    return read(books).stream().map(ExampleIdentity::id).collect(Collectors.toSet());
  }

  /** Records a run's failures, and keeps those of the examples that it did not run. */
  void record(List<Book> books, List<Result> results) {
    Map<String, ExampleIdentity> failed = new LinkedHashMap<>();
    read(books).forEach(example -> failed.put(example.id(), example));
    Map<String, ExampleIdentity> before = Map.copyOf(failed);
    for (Result result : results) {
      if (result.verdict().kind().failed()) {
        failed.put(result.id(), result.identity());
      } else if (result.verdict() instanceof Verdict.Passed) {
        failed.remove(result.id());
      }
    }
    if (failed.equals(before)) {
      // Writing would wake a run that watches the cache's folder, for ever.
      return;
    }
    List<Baseline.Entry> entries =
        failed.values().stream()
            .map(e -> new Baseline.Entry(e, Set.of(Verdict.Kind.MISMATCH), "", 0, List.of()))
            .toList();
    try {
      if (entries.isEmpty()) {
        Files.deleteIfExists(file);
      } else {
        AtomicFile.write(file, Bytes.of(new Baseline(null, entries, List.of()).text()));
      }
    } catch (IOException | BookException e) {
      // A cache that cannot be written does not spoil the run; --only-failed then runs all.
    }
  }

  private List<ExampleIdentity> read(List<Book> books) {
    if (!Files.exists(file)) {
      return List.of();
    }
    try {
      List<ExampleIdentity> earlier =
          Baseline.read(file).entries().stream().map(Baseline.Entry::example).toList();
      Map<ExampleIdentity, ExampleIdentity> now =
          ExampleIdentity.follow(earlier, ExampleIdentity.all(books));
      return earlier.stream().map(example -> now.getOrDefault(example, example)).toList();
    } catch (BookException damaged) {
      return List.of();
    }
  }
}
