package dev.hqlbook.check;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.diagnostic.Spelling;
import dev.hqlbook.library.Builtin;
import dev.hqlbook.library.Catalog;
import java.util.List;

/** Builds the error for an unknown name, and suggests a built-in with a similar name. */
final class Suggestions {
  private Suggestions() {}

  static Failure unbound(String name, Span span) {
    return suggesting(name, new Failure(Kind.UNKNOWN_NAME, "`" + name + "` is not bound", span));
  }

  static Failure unknownStep(String name, Span span) {
    return suggesting(
        name, new Failure(Kind.UNKNOWN_STEP, "`" + name + "` is not a pipeline step", span));
  }

  /** Adds the nearest built-in, if one is near. */
  static Failure suggesting(String name, Failure failure) {
    List<String> known =
        Catalog.STANDARD.all().stream()
            .map(Builtin::name)
            .filter(builtin -> isCapitalised(builtin) == isCapitalised(name))
            .toList();
    String nearest = Spelling.nearest(name, known);
    return nearest == null || nearest.equals(name)
        ? failure
        : failure.with(Note.HELP, "did you mean `" + nearest + "`?");
  }

  /** Whether the name looks like a type's. Types are not suggested for a function's name. */
  private static boolean isCapitalised(String name) {
    return Character.isUpperCase(name.codePointAt(0));
  }
}
