package dev.hqlbook.check.shortform;

import dev.hqlbook.check.overload.Argument;
import dev.hqlbook.check.overload.CallRequest;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Says how HQL writes what a user of jq, SQL or C has typed, where that parses but does not check.
 * See {@code book/start/habits.md}.
 */
public final class Habits {
  private Habits() {}

  /** The help for a name that another language has, or null. */
  public static @Nullable String forName(String name) {
    String ours =
        switch (name.toLowerCase(Locale.ROOT)) {
          case "select" -> "`filter(.n > 1)` to keep elements, or `map({n: .n})` to choose keys";
          case "where", "having" -> "`filter`";
          case "group_by" -> "`group`, which gives each `.key` with its `.items`";
          case "sort_by", "order_by" -> "`sort`";
          case "unique", "uniq" -> "`distinct`";
          case "limit", "head" -> "`take`";
          case "add" -> "`sum`";
          case "avg" -> "`average`";
          case "len", "strlen" -> "`size`";
          case "flatten" -> "`flat_map(.)`";
          case "del" -> "`without(\"key\")`";
          case "to_entries" -> "`entries`";
          case "tostring", "to_string" -> "`str`";
          case "tonumber" -> "`to_decimal`";
          case "ascii_downcase", "tolower", "tolowercase" -> "`lower`";
          case "ascii_upcase", "toupper", "touppercase" -> "`upper`";
          case "coalesce", "ifnull" -> "`unwrap_or`";
          case "null", "nil" -> "`none`";
          case "if" -> "`a given condition otherwise b`";
          default -> null;
        };
    return ours == null ? null : "write " + ours;
  }

  /** The help for a call of a built-in that does not fit its input or its arguments, or null. */
  public static @Nullable String forCall(
      CallRequest request, boolean inFunction, boolean takesFunction) {
    List<Argument> arguments = request.arguments();
    if (arguments.isEmpty() || !arguments.get(0).isChecked()) {
      return null;
    }
    Type input = arguments.get(0).type();
    Type element = Types.element(Types.withoutOption(input));
    String name = request.name();
    if (element == null) {
      return inFunction && Coercer.isData(input)
          ? "convert Data first, with `to_text()`, `to_decimal()` or `to_list()`; a short function"
              + " such as `.name | upper` does that itself"
          : null;
    } else if (name.equals("length")) {
      return "write `size`";
    } else if (arguments.size() != 2) {
      return null;
    } else if (arguments.get(1).syntax instanceof Expr.Dotted dotted && !takesFunction) {
      return "`%s` takes no function; write `%s(%s) | %1$s`"
          .formatted(name, name.equals("size") ? "filter" : "map", dotted.span().text());
    }
    return name.equals("join") && Coercer.isData(element)
        ? "to join Data into one string, put `map(str)` first"
        : null;
  }
}
