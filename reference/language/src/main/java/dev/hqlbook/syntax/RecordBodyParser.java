package dev.hqlbook.syntax;

import java.util.ArrayList;
import java.util.List;

/**
 * Parses the braces of a record type: its fields, defaults and rules. See {@code
 * book/language/grammar.md}.
 */
final class RecordBodyParser {
  final List<Statement.FieldDeclaration> fields = new ArrayList<>();
  final List<RuleDeclaration> rules = new ArrayList<>();

  private final Tokens tokens;
  private final TypeParser types;
  private final ExprParser expressions;

  RecordBodyParser(Tokens tokens, TypeParser types, ExprParser expressions) {
    this.tokens = tokens;
    this.types = types;
    this.expressions = expressions;
  }

  /** Fills {@link #fields} and {@link #rules}. */
  void parse() {
    tokens.expect("{", "before a record's fields");
    while (!tokens.accept("}")) {
      boolean isRule = atRule();
      if (isRule) {
        rules.add(rule());
      } else {
        fields.add(field());
      }
      if (!tokens.accept(",") && !tokens.at("}") && !tokens.peek().startsLine()) {
        throw tokens.expected("`,`, a new line or `}` after a " + (isRule ? "rule" : "field"));
      }
    }
  }

  private Statement.FieldDeclaration field() {
    Token name = tokens.atQuotedName(0) ? tokens.next() : tokens.name("a field or `}`");
    boolean optional = tokens.accept("?");
    tokens.expect(":", "after a field's name");
    TypeExpr type = types.type();
    Expr fallback = tokens.accept("=") ? expressions.expression() : null;
    return new Statement.FieldDeclaration(name.text(), optional, type, fallback, tokens.span(name));
  }

  private boolean atRule() {
    return (tokens.at("require") || tokens.at("warn") || tokens.at("validate")) && !atField();
  }

  /** Whether the next word is a field's name, which may be any word that a rule uses. */
  private boolean atField() {
    return tokens.peek(1).is(":") || tokens.peek(1).is("?");
  }

  private RuleDeclaration rule() {
    Token keyword = tokens.next();
    List<Expr.Name> mentions = new ArrayList<>();
    Expr condition;
    Expr.Name validator = null;
    if (keyword.is("validate")) {
      Token field = tokens.name("a field after `validate`");
      String name = tokens.accept("?") ? RuleDeclaration.content(field.text()) : field.text();
      mentions.add(new Expr.Name(name, List.of(), tokens.since(field)));
      condition = mentions.get(0);
      tokens.expect("with", "after the field to validate");
      validator = name("a function or a validator after `with`");
    } else {
      condition = expressions.condition(mentions);
    }
    String text = onOneLine(tokens.since(keyword).text());
    Expr.Name name = !atField() && tokens.accept("as") ? name("a rule's name after `as`") : null;
    return new RuleDeclaration(
        keyword.is("warn"), condition, validator, name, text, mentions, tokens.since(keyword));
  }

  private Expr.Name name(String what) {
    Token name = tokens.name(what);
    return new Expr.Name(name.text(), List.of(), tokens.span(name));
  }

  /** The text with one space for each line break, and the comments and indent around it. */
  private static String onOneLine(String text) {
    StringBuilder line = new StringBuilder();
    int end = 0;
    for (Token token : Lexer.tokens(text)) {
      if (token.kind() != Token.Kind.COMMENT && token.kind() != Token.Kind.END) {
        String gap = text.substring(end, token.start());
        line.append(gap.contains("\n") ? " " : gap).append(text, token.start(), token.end());
        end = token.end();
      }
    }
    return line.toString();
  }
}
