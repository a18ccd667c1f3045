package dev.hqlbook.query;

import dev.hqlbook.check.Checked;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.diagnostic.Phase;
import dev.hqlbook.diagnostic.Source;
import dev.hqlbook.diagnostic.SourceDiagnostic;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.library.Catalog;
import dev.hqlbook.session.Driver;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.syntax.Lexer;
import dev.hqlbook.syntax.Parser;
import dev.hqlbook.syntax.Statement;
import dev.hqlbook.syntax.Token;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The program {@code READ | STEPS | WRITE}, of which only the steps were typed. See {@code
 * book/cli/q.md}.
 */
public final class Query implements Driver.Assembled {
  private static final List<String> MODULES = List.of("time", "regex", "stats", "encoding");

  private final Source typed;
  private final Input input;
  private final List<String> imports;
  private final boolean inPlace;

  /** The steps after those that were typed. There are none if nothing is written. */
  private final List<Expr> write;

  private Query(
      Source typed, Input input, List<String> imports, boolean inPlace, List<Expr> write) {
    this.typed = typed;
    this.input = input;
    this.imports = imports;
    this.inPlace = inPlace;
    this.write = write;
  }

  /**
   * Checks the steps, since their type decides the write. If they have an error, running the query
   * reports it.
   *
   * @param output null to write nothing
   */
  public static Query of(String steps, Input input, @Nullable Output output, Driver driver) {
    Source typed = new Source("<steps>", steps.strip().equals(".") ? "" : steps);
    boolean inPlace = output != null && output.inPlace();
    Query query = new Query(typed, input, modulesNamedIn(typed), inPlace, List.of());
    Checked checked = driver.preview(query);
    if (!checked.ok()) {
      // With all of them, a misspelt name gets its suggestion.
      query = new Query(typed, input, MODULES, inPlace, List.of());
      checked = driver.preview(query);
    }
    if (!checked.ok() || output == null) {
      return query;
    }
    Type result = checked.type();
    if (inPlace && Types.element(result) == null) {
      throw new Failure(
          Kind.TYPE_MISMATCH,
          "-i needs steps that give the file's new documents, and these give " + result);
    } else if (Types.isUnit(result) && output.path() != null) {
      throw new Failure(Kind.TYPE_MISMATCH, "the steps give nothing to write to " + output.path());
    }
    List<Expr> write = Types.isUnit(result) ? List.of() : output.steps(result);
    return new Query(typed, input, query.imports, inPlace, write);
  }

  /** Only the modules that the steps may use, since loading one takes time. */
  private static List<String> modulesNamedIn(Source typed) {
    List<Token> tokens = Lexer.tokens(typed.text());
    List<String> named = new ArrayList<>();
    for (String module : MODULES) {
      for (Token token : tokens) {
        if (token.kind() == Token.Kind.NAME
            && (token.text().equals(module) || Catalog.STANDARD.declares(module, token.text()))) {
          named.add(module);
          break;
        }
      }
    }
    return named;
  }

  @Override
  public List<Statement> get() {
    List<Statement> program = new ArrayList<>();
    for (String module : imports) {
      program.add(new Statement.Import(module, null, List.of(), Syntax.IMPLIED));
    }
    List<Statement> written = Parser.shortProgram(typed);
    Expr steps = stepsOf(written);
    program.addAll(written.subList(0, written.size() - (steps == null ? 0 : 1)));
    Expr result = steps == null ? input.documents() : Syntax.fed(steps, input.documents());
    Span place = result.span();
    for (Expr step : write) {
      result = Syntax.pipe(result, step);
    }
    program.add(new Statement.Expression(result, place));
    return program;
  }

  /** The program as it would be typed in full. The steps must have no error. */
  public String text() {
    StringBuilder text = new StringBuilder();
    imports.forEach(module -> text.append("import ").append(module).append('\n'));
    Expr steps = stepsOf(Parser.shortProgram(typed));
    int start = steps == null ? typed.text().length() : steps.span().start();
    String declarations = typed.text().substring(0, start).strip();
    text.append(declarations.isEmpty() ? "" : declarations + "\n");
    text.append(Syntax.text(input.documents()));
    text.append(steps == null ? "" : "\n| " + typed.text().substring(start).strip());
    write.forEach(step -> text.append("\n| ").append(Syntax.text(step)));
    return text.append('\n').toString();
  }

  @Override
  public SourceDiagnostic explain(SourceDiagnostic diagnostic, @Nullable String place) {
    if (diagnostic.phase() != Phase.EXECUTE || !diagnostic.isError()) {
      return diagnostic;
    }
    Map<Note, String> notes = new HashMap<>(diagnostic.notes());
    if (place != null && diagnostic.kind() != Kind.IO_FAILURE) {
      notes.putIfAbsent(Note.SOURCE, place);
    } else if (diagnostic.kind() == Kind.MALFORMED_DATA
        && diagnostic.span().equals(Syntax.IMPLIED)) {
      notes.computeIfPresent(Note.HELP, (note, help) -> asOptions(help));
      if (input.assumesJson()) {
        notes.putIfAbsent(Note.HELP, "if it is not JSON, name its format, as in `--from csv`");
      }
    }
    if (notes.getOrDefault(Note.HELP, "").contains("`Table(xs, columns")) {
      notes.put(Note.HELP, "end with the step `Table` for all keys, or `Table(columns = […])`");
    }
    if (inPlace) {
      notes.merge(
          Note.NOTE, input.paths().get(0) + " is unchanged", (own, ours) -> own + "; " + ours);
    }
    return diagnostic.saying(diagnostic.message(), notes);
  }

  /** A decoder's advice, with the code in it turned into the options that say the same. */
  private static String asOptions(String help) {
    return help.replaceAll("`file\\(p, encoding = \"([\\w-]+)\"\\)`", "`--encoding $1`")
        .replaceAll("`((?:Csv|Tsv|Xlsx)\\([^`]*\\))`", "`--from '$1'`")
        .replaceAll("write `file\\(p, compression = \"(\\w+)\"\\)`", "pipe it through `$1 -dc`")
        .replace(", pad = true)", ")")
        .replace("`Json`", "`--from json`");
  }

  private static @Nullable Expr stepsOf(List<Statement> written) {
    return !written.isEmpty()
            && written.get(written.size() - 1) instanceof Statement.Expression last
        ? last.value()
        : null;
  }
}
