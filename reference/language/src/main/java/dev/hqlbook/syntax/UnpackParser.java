package dev.hqlbook.syntax;

import dev.hqlbook.diagnostic.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Parses a destructuring, {@code { a, b } = r}. See {@code book/language/fork.md}. */
final class UnpackParser {
  private UnpackParser() {}

  /** Whether a destructuring comes next, and not a Set of names. */
  static boolean isNext(Tokens tokens) {
    if (!tokens.at("{")) {
      return false;
    }
    int ahead = 1;
    while (tokens.atName(ahead) && tokens.peek(ahead + 1).is(",")) {
      ahead += 2;
    }
    ahead += tokens.atName(ahead) ? 1 : 0;
    return ahead > 1 && tokens.peek(ahead).is("}") && tokens.peek(ahead + 1).is("=");
  }

  /** The bindings that it stands for: one of the record, then one of each field. */
  static List<Statement> bindings(Tokens tokens, ExprParser expressions) {
    Token open = tokens.next();
    List<Token> names = tokens.separated("}", "the names", tokens::next);
    tokens.next();
    Expr record = expressions.expression();
    List<Statement> bindings = new ArrayList<>();
    bindings.add(new Statement.Binding(Expr.Unpacked.RECORD, null, record, tokens.since(open)));
    Set<String> seen = new HashSet<>();
    for (Token name : names) {
      Span span = tokens.span(name);
      if (!seen.add(name.text())) {
        throw tokens.refuse("`" + name.text() + "` is bound twice here", span);
      }
      Expr field = new Expr.Unpacked(name.text(), record.span(), span);
      bindings.add(new Statement.Binding(name.text(), null, field, span));
    }
    return bindings;
  }
}
