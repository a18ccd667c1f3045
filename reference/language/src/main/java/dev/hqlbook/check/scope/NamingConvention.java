package dev.hqlbook.check.scope;

import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.diagnostic.SourceDiagnostic;
import dev.hqlbook.diagnostic.Span;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** Warns of a name that is not in snake_case. See {@code book/language/functions.md}. */
public final class NamingConvention {
  /** Where a word starts in {@code boxTotal} or {@code HTTPPort}. */
  private static final String WORD_START =
      "(?<=[\\p{Ll}\\p{Nd}])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})";

  private NamingConvention() {}

  /** Reports the name of {@code what}, such as "a binding", if it has a capital letter. */
  public static void check(
      String name, String what, Span declaration, Consumer<SourceDiagnostic> report) {
    if (name.equals(name.toLowerCase(Locale.ROOT))) {
      return;
    }
    String message = "`" + name + "` is " + what + ", written in snake_case";
    String advice = "write it `" + name.replaceAll(WORD_START, "_").toLowerCase(Locale.ROOT) + "`";
    report.accept(
        SourceDiagnostic.warning(Kind.NAMING_CONVENTION, message, declaration)
            .saying(message, Map.of(Note.HELP, advice)));
  }
}
