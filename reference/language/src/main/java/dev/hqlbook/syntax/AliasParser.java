package dev.hqlbook.syntax;

import java.util.List;

/** Parses an alias, {@code name(p) := body}. See {@code book/language/aliases.md}. */
final class AliasParser {
  private AliasParser() {}

  /** Whether an alias comes next. Up to its {@code :=} it looks like a name or a call. */
  static boolean isNext(Tokens tokens) {
    int ahead = 1;
    int depth = 0;
    while ((depth > 0 || (ahead == 1 && tokens.peek(1).is("(")))
        && tokens.peek(ahead).kind() != Token.Kind.END) {
      Token token = tokens.peek(ahead++);
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
    }
    return tokens.atName(0) && tokens.peek(ahead).is(":=");
  }

  static Statement alias(Tokens tokens, ExprParser expressions) {
    Token name = tokens.next();
    List<Expr.LambdaParameter> parameters =
        tokens.accept("(")
            ? tokens.separated(")", "parameters", expressions::lambdaParameter)
            : List.of();
    tokens.expect(":=", "after an alias's parameters");
    Expr body = expressions.aliasBody();
    return new Statement.Alias(
        name.text(), tokens.span(name), parameters, body, tokens.since(name));
  }
}
