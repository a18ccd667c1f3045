package dev.hqlbook.check.shortform;

import dev.hqlbook.check.overload.Argument;
import dev.hqlbook.check.overload.CallRequest;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Says how HQL writes what a user of jq, SQL or C has typed, where that parses but does not check.
 * See {@code book/start/habits.md}.
 */
public final class Habits {
  /** What to write for each name, in lower case. */
  private static final Map<String, String> OURS =
      Map.ofEntries(
          Map.entry(
              "select", "`filter(.n > 1)` to keep elements, or `map({n: .n})` to choose keys"),
          Map.entry("where", "`filter`"),
          Map.entry("having", "`filter`"),
          Map.entry("group_by", "`group`, which gives each `.key` with its `.items`"),
          Map.entry("sort_by", "`sort`"),
          Map.entry("order_by", "`sort`"),
          Map.entry("unique", "`distinct`"),
          Map.entry("uniq", "`distinct`"),
          Map.entry("limit", "`take`"),
          Map.entry("head", "`take`"),
          Map.entry("add", "`sum`"),
          Map.entry("avg", "`average`"),
          Map.entry("len", "`size`"),
          Map.entry("strlen", "`size`"),
          Map.entry("flatten", "`flat_map(.)`"),
          Map.entry("del", "`without(\"key\")`"),
          Map.entry("to_entries", "`entries`"),
          Map.entry("tostring", "`str`"),
          Map.entry("to_string", "`str`"),
          Map.entry("tonumber", "`to_decimal`"),
          Map.entry("ascii_downcase", "`lower`"),
          Map.entry("tolower", "`lower`"),
          Map.entry("tolowercase", "`lower`"),
          Map.entry("ascii_upcase", "`upper`"),
          Map.entry("toupper", "`upper`"),
          Map.entry("touppercase", "`upper`"),
          Map.entry("coalesce", "`unwrap_or`"),
          Map.entry("ifnull", "`unwrap_or`"),
          Map.entry("null", "`none`"),
          Map.entry("nil", "`none`"),
          Map.entry("if", "`a given condition otherwise b`"));

  private Habits() {}

  /** The help for a name that another language has, or null. */
  public static @Nullable String forName(String name) {
    String ours = OURS.get(name.toLowerCase(Locale.ROOT));
    return ours == null ? null : "write " + ours;
  }

  /** The help for a call of a built-in that does not fit its input or its arguments, or null. */
  public static @Nullable String forCall(
      CallRequest request, boolean inFunction, boolean takesFunction, boolean takesCollection) {
    List<Argument> arguments = request.arguments();
    if (arguments.isEmpty() || !arguments.get(0).isChecked()) {
      return null;
    }
    Type input = arguments.get(0).type();
    Type element = Types.element(Types.withoutOption(input));
    String name = request.name();
    if (Types.asSupertype(input, Types.MAP) != null && input.mentions(Types.DATA::equals)) {
      return takesCollection
          ? "put `entries` first, which gives each key as `.first` and its value as `.second`"
          : null;
    } else if (element == null) {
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
