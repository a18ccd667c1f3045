package dev.hqlbook.query;

import dev.hqlbook.format.Format;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where a query's result goes.
 *
 * @param path the file, or null for standard output
 * @param stated whether an option named the format, which is otherwise the input's
 * @param pretty whether JSON is indented
 * @param inPlace whether the file is the input
 */
public record Output(
    @Nullable String path, FormatChoice choice, boolean stated, boolean pretty, boolean inPlace) {
  /** The steps that write a result of this type: each element of a collection, or else itself. */
  List<Expr> steps(Type result) {
    if (!stated && choice.format().givesStrings() && !isScalar(result)) {
      return new Output(path, FormatChoice.of(Formats.JSON), true, pretty, inPlace).steps(result);
    } else if (Types.element(result) == null) {
      return List.of(alone(result));
    } else if (inPlace) {
      // A lazy result is held first, since the file must be read before it is written over.
      Expr sink = Syntax.call("sink", endpoint(), format(false));
      return result.is(Types.SEQ) ? List.of(Syntax.name("List"), sink) : List.of(sink);
    } else if (!stated && choice.format().isOneDocument() && isPages(result)) {
      // Whole texts are written as they are, and not as the items of a list.
      Expr text = Syntax.name(Formats.TEXT.name());
      return List.of(
          Syntax.call("join", Syntax.string("\n")), Syntax.call("target", endpoint(), text));
    } else if (choice.format().equals(Formats.MARKDOWN) && !Types.isLive(result)) {
      // Only a whole Table is written as a table.
      return List.of(Syntax.call("target", endpoint(), format(true)));
    }
    Expr endpoint =
        path == null || Types.isLive(result) ? endpoint() : Syntax.with(file(path), "atomic", true);
    return List.of(Syntax.call("sink", endpoint, format(false)));
  }

  /** In a format of rows, a record is one row. In CSV, a scalar has no header. */
  private Expr alone(Type result) {
    Format format = choice.format();
    Type content = content(result);
    Expr target = Syntax.call("target", endpoint(), format(true));
    if (!(format.isDelimited() || format.isBinary())
        || Types.asSupertype(content, Types.MAP) != null
        || Types.element(content) != null) {
      return target;
    }
    Expr bare =
        format.isBinary()
            ? target
            : Syntax.call("target", endpoint(), Syntax.name(Formats.TEXT.name()));
    Expr.Name value = Syntax.name("result");
    Expr row = Syntax.pipe(Syntax.list(List.of(value)), target);
    if (content.equals(Types.DATA)) {
      return Syntax.matching(
          value,
          Syntax.typeArm("Map", row),
          Syntax.typeArm("List", Syntax.pipe(value, target)),
          Syntax.lastArm(Syntax.pipe(value, bare)));
    } else if (!(content instanceof Type.Named named && named.def().isRecord())) {
      return bare;
    }
    return result.is(Types.OPTION)
        ? Syntax.matching(value, Syntax.noneArm(Syntax.pipe(value, bare)), Syntax.lastArm(row))
        : Syntax.matching(value, Syntax.lastArm(row));
  }

  /** Whether a result, or each of its elements, has no structure that a line of text would lose. */
  private static boolean isScalar(Type result) {
    Type each = content(Objects.requireNonNullElse(Types.element(result), result));
    return each.isSubtypeOf(Types.SCALAR);
  }

  private static boolean isPages(Type result) {
    return result.isSubtypeOf(Types.SEQ.of(Types.STRING));
  }

  private static Type content(Type type) {
    return type.is(Types.OPTION) ? content(Types.withoutOption(type)) : type;
  }

  private Expr endpoint() {
    return path == null ? Syntax.name("stdout") : file(path);
  }

  private static Expr.Call file(String path) {
    return Syntax.call("file", Syntax.string(path));
  }

  /** JSON is compact unless it is asked to be pretty, although {@code target} would indent it. */
  private Expr format(boolean whole) {
    return choice.written() == null && choice.isJson() && (pretty || whole)
        ? Syntax.with(Syntax.call("Json"), "compact", !pretty)
        : choice.plain();
  }
}
