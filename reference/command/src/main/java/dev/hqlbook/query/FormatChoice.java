package dev.hqlbook.query;

import dev.hqlbook.diagnostic.Source;
import dev.hqlbook.format.Format;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.syntax.Parser;
import dev.hqlbook.syntax.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The format of a query's input or output.
 *
 * @param written the format with its options as they were typed, or null if it has none
 */
public record FormatChoice(Format format, @Nullable Expr written) {
  public static FormatChoice of(Format format) {
    return new FormatChoice(format, null);
  }

  /** What {@code csv}, {@code jsonl} or {@code Csv(skip = 2)} names after an option, or null. */
  public static @Nullable FormatChoice parse(String option, String text) {
    int options = text.indexOf('(');
    String name = options < 0 ? text : text.substring(0, options);
    Format format = Formats.named(name);
    format = format != null || name.contains(".") ? format : Formats.ofPath("." + name);
    if (format == null || options < 0) {
      return format == null ? null : of(format);
    }
    List<Statement> typed =
        Parser.program(new Source("<" + option + ">", format.name() + text.substring(options)));
    return typed.size() == 1 && typed.get(0) instanceof Statement.Expression call
        ? new FormatChoice(format, call.value())
        : null;
  }

  Expr plain() {
    return written != null ? written : Syntax.name(format.name());
  }

  /** For a read, in which a document that is the one array of its input gives its members. */
  Expr givingMembers() {
    boolean able = written == null && (format.equals(Formats.JSON) || format.equals(Formats.YAML));
    return able ? Syntax.with(Syntax.call(format.name()), "members", true) : plain();
  }

  /** For a read of CSV or TSV in which each row has all the columns, unless the user chose. */
  Expr padded() {
    Expr.Call call = written instanceof Expr.Call typed ? typed : Syntax.call(format.name());
    return call.arguments().stream().anyMatch(one -> "pad".equals(one.name()))
        ? call
        : Syntax.with(call, "pad", true);
  }

  /** Whether it is written as JSON, whichever way it is read. */
  public boolean isJson() {
    return format.equals(Formats.JSON) || format.equals(Formats.JSON_LINES);
  }
}
