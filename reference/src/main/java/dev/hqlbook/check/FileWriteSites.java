package dev.hqlbook.check;

import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.library.Library;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Finds the steps of a program that may write a file. */
final class FileWriteSites {
  /** By identity, since the first hash of a record adds 20 ms to the start. */
  private final IdentityHashMap<Span, Boolean> found = new IdentityHashMap<>();

  private final Library library;

  private FileWriteSites(Library library) {
    this.library = library;
  }

  /** The place of each such step, and whether it may run more than once. */
  static Map<Span, Boolean> of(List<Step> program, Library library) {
    FileWriteSites sites = new FileWriteSites(library);
    for (Step step : program) {
      for (Typed expression : Step.expressions(List.of(step))) {
        sites.visit(expression, step instanceof Step.Loop);
      }
    }
    return sites.found;
  }

  private void visit(Typed typed, boolean repeats) {
    if (typed instanceof Typed.BuiltinCall call
        && library.writesFile(call.builtin(), call.site())) {
      found.put(call.site().span(), repeats);
    }
    for (Typed child : typed.children()) {
      visit(child, repeats || typed instanceof Typed.Function);
    }
  }
}
