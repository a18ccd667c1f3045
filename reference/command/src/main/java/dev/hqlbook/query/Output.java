package dev.hqlbook.query;

import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a query's result goes.
 *
 * @param path the file, or null for standard output
 * @param pretty whether JSON is indented
 * @param inPlace whether the file is the input
 */
public record Output(@Nullable String path, FormatChoice choice, boolean pretty, boolean inPlace) {
  /** The step that writes a result of this type: each element of a collection, or else itself. */
  Expr step(Type result) {
    boolean many = Types.element(result) != null;
    Expr endpoint = Syntax.name("stdout");
    if (path != null) {
      Expr.Call file = Syntax.call("file", Syntax.string(path));
      endpoint =
          many && !inPlace && !Types.isLive(result) ? Syntax.with(file, "atomic", true) : file;
    }
    return Syntax.call(many ? "sink" : "target", endpoint, format(result, many));
  }

  private Expr format(Type result, boolean many) {
    if (choice.written() == null && choice.isJson() && (pretty || !many)) {
      return Syntax.with(Syntax.call("Json"), "compact", !pretty);
    }
    // A lone number or string is no table, so it gets no header.
    List<Type> scalars = List.of(Types.INT, Types.FLOAT, Types.DECIMAL, Types.BOOL, Types.STRING);
    boolean bare = choice.format().isDelimited() && scalars.contains(Types.withoutOption(result));
    return bare ? Syntax.name(Formats.TEXT.name()) : choice.plain();
  }
}
