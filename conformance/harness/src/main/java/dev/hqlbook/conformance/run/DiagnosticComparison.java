package dev.hqlbook.conformance.run;

import dev.hqlbook.conformance.book.DiagnosticParts;
import dev.hqlbook.conformance.book.DiagnosticPatterns;
import dev.hqlbook.conformance.book.Escapes;
import dev.hqlbook.conformance.engine.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Compares diagnostics by phase, kind and place, for {@code diagnostics = "location"} ({@code
 * book/harness/book-toml.md}).
 */
record DiagnosticComparison(DiagnosticPatterns book, DiagnosticParts engine) {
  /** The first difference that matters, in words; empty if there is none. */
  Optional<String> difference(Bytes expected, Bytes actual) {
    String stated = expected.text();
    String printed = actual.text();
    DiagnosticParts own = book.parts();
    if (isBare(stated)) {
      return Optional.of(
          expected.isEmpty()
              ? "none is expected"
              : "with neither kind nor place, it is compared verbatim");
    }
    if (diagnostics(stated).stream()
        .anyMatch(one -> isBare(one) && !("\n" + printed).contains("\n" + one))) {
      return Optional.of("a part with neither kind nor place is compared verbatim");
    }
    List<String> kinds = own.kindsIn(stated);
    return differing("phase", own.phasesIn(stated), engine.phasesIn(printed))
        .or(
            () ->
                kinds.isEmpty()
                    ? Optional.empty()
                    : differing("kind", kinds, engine.kindsIn(printed)))
        .or(() -> differing("place", own.placesIn(stated), engine.placesIn(printed)));
  }

  private boolean isBare(String stated) {
    return book.parts().kindsIn(stated).isEmpty() && book.parts().placesIn(stated).isEmpty();
  }

  /** The book's standard error, cut before each line that opens a diagnostic. */
  private List<String> diagnostics(String stated) {
    List<String> pieces = new ArrayList<>();
    StringBuilder piece = new StringBuilder();
    for (Bytes line : Bytes.of(stated).lines()) {
      if (book.opens(line.text())) {
        pieces.add(piece.toString());
        piece.setLength(0);
      }
      piece.append(line.text());
    }
    pieces.add(piece.toString());
    pieces.removeIf(String::isEmpty);
    return pieces;
  }

  private static Optional<String> differing(
      String part, List<String> expected, List<String> actual) {
    return expected.equals(actual)
        ? Optional.empty()
        : Optional.of("the " + part + " is " + spelt(actual) + ", not " + spelt(expected));
  }

  private static String spelt(List<String> found) {
    String text = String.join(" and ", found);
    return found.isEmpty()
        ? "none"
        : Escapes.forLog(text.substring(0, Math.min(80, text.length())).replace('\n', ' '));
  }
}
