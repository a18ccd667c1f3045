package dev.hqlbook.check.analysis;

import dev.hqlbook.builtin.Library;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Finds the steps of a program that may write a file. */
public final class FileWriteSites {
  /** By identity, since the first hash of a record adds 20 ms to the start. */
  private final IdentityHashMap<Span, Boolean> found = new IdentityHashMap<>();

  private final Library library;

  private FileWriteSites(Library library) {
    this.library = library;
  }

  /** The place of each such step, and whether it may run more than once. */
  public static Map<Span, Boolean> of(List<TypedStatement> program, Library library) {
    FileWriteSites sites = new FileWriteSites(library);
    for (TypedStatement step : program) {
      for (Typed expression : TypedStatement.expressions(List.of(step))) {
        sites.visit(expression, step instanceof TypedStatement.Loop);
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
