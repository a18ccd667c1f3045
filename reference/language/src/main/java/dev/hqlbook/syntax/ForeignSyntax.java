package dev.hqlbook.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Says how HQL writes what a user of jq, SQL or C has typed, where that does not parse. See {@code
 * book/start/habits.md}.
 */
final class ForeignSyntax {
  private static final String CHOICE = "a choice is written `a given condition otherwise b`";

  private ForeignSyntax() {}

  /** The help for the token at which parsing stopped, or null if it shows no such habit. */
  static @Nullable String help(String text, List<Token> tokens, int at) {
    for (int i = at; i >= 0 && (i == at || !tokens.get(i + 1).startsLine()); i--) {
      Token earlier = tokens.get(i);
      boolean isKey = i > 0 && tokens.get(i - 1).is(".");
      if (!isKey && (earlier.is("if") || earlier.is("CASE"))) {
        return CHOICE;
      } else if (!isKey && earlier.is("SELECT")) {
        return "a query is steps, as in `filter(.n > 1) | map({name: .name})`";
      }
    }
    Token found = tokens.get(at);
    Token before = tokens.get(Math.max(at - 1, 0));
    if (found.kind() == Token.Kind.END) {
      return text.substring(before.end()).matches("(?s) *//[^\\n]*\\).*")
          ? "`//` starts a comment; a default is written `.name.unwrap_or(0)`"
          : null;
    }
    String word = text.substring(found.start(), found.end());
    String pair = at > 0 && before.end() == found.start() ? forPair(before.text() + word) : null;
    boolean afterKey = at > 1 && tokens.get(at - 2).is(".");
    return pair != null
        ? pair
        : forWord(word, afterKey, tokens.get(Math.min(at + 1, tokens.size() - 1)));
  }

  private static @Nullable String forPair(String pair) {
    return switch (pair) {
      case "||" -> "write `or`; strings are joined with `+`";
      case "<>" -> "write `!=`";
      case "===", "!==" -> "write `" + pair.substring(0, 2) + "`";
      case "|=" -> "a key is set with `with`, as in `map(. | with(\"n\", .n + 1))`";
      case "[]" ->
          "`flat_map(.name)` gives the members of each list, and `map` works on each element";
      default -> null;
    };
  }

  private static @Nullable String forWord(String word, boolean afterKey, Token next) {
    return switch (word) {
      case "&", "AND" -> "write `and`";
      case "OR" -> "write `or`";
      case "!" -> "write `not`";
      case "'" -> "a string is written in double quotes";
      case "\\(" -> "a value goes into a string with `fmt(\"{}\", value)`";
      case "in", "IN" -> afterKey ? "write `[a, b].contains(value)`" : null;
      case "is", "IS" -> afterKey ? "write `== none` or `!= none`" : null;
      case "like", "LIKE" -> "use `contains`, `starts_with`, `ends_with` or `is_match`";
      case "=" -> afterKey ? "`==` compares, and `. | with(\"key\", value)` sets a key" : null;
      case "-" -> next.is(".") ? "`desc(.name)` reverses an order, and `0 - .name` negates" : null;
      case "?" -> {
        if (next.is(":")) {
          yield "only a record's field is marked with `?`; here, write a type such as `Option<Int>`";
        }
        yield afterKey && (next.is(")") || next.is("|") || next.is(".") || next.is(","))
            ? "a missing key gives `none` without a `?`"
            : CHOICE;
      }
      default -> null;
    };
  }
}
