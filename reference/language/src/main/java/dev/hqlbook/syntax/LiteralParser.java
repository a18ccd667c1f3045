package dev.hqlbook.syntax;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.FloatValue;
import org.jspecify.annotations.Nullable;

/**
 * Parses scalar literals and {@code match} patterns. See {@code book/language/syntax.md} and {@code
 * book/language/match.md}.
 */
final class LiteralParser {
  private final Tokens tokens;
  private final TypeParser types;

  LiteralParser(Tokens tokens, TypeParser types) {
    this.tokens = tokens;
    this.types = types;
  }

  /** Whether a minus touches a digit here. It is a sign only where an operand may start. */
  boolean atNegativeNumber() {
    return tokens.at("-") && tokens.peek(1).kind() == Token.Kind.NUMBER && tokens.touches(1);
  }

  /** The literal that stands here, or null. */
  @Nullable Expr literal() {
    Token first = tokens.peek();
    if (atNegativeNumber()) {
      tokens.next();
    }
    if (tokens.peek().kind() == Token.Kind.NUMBER) {
      tokens.next();
      return number(tokens.since(first));
    }
    if (first.kind() == Token.Kind.STRING) {
      return new Expr.StringLiteral(first.text(), tokens.span(tokens.next()));
    }
    if (first.is("true") || first.is("false")) {
      return new Expr.BoolLiteral(first.is("true"), tokens.span(tokens.next()));
    }
    return null;
  }

  private static Expr number(Span span) {
    String text = span.text();
    if (text.endsWith("f")) {
      FloatValue real = FloatValue.parse(text.substring(0, text.length() - 1));
      if (real == null) {
        throw new Failure(Kind.NUMERIC_OVERFLOW, "this literal is too large for a Float", span);
      }
      return new Expr.FloatLiteral(real.value(), span);
    }
    if (text.contains(".")) {
      DecimalValue decimal = DecimalValue.parse(text);
      if (decimal == null) {
        throw new Failure(
            Kind.NUMERIC_OVERFLOW, "this literal has more digits than a Decimal holds", span);
      }
      return new Expr.DecimalLiteral(decimal.value(), span);
    }
    try {
      return new Expr.IntLiteral(Long.parseLong(text), span);
    } catch (NumberFormatException e) {
      throw new Failure(
          Kind.NUMERIC_OVERFLOW, "integer literal is outside the signed 64-bit range", span);
    }
  }

  Pattern pattern() {
    Expr literal = literal();
    if (literal != null) {
      return new Pattern.Literal(literal, literal.span());
    }
    Token first = tokens.peek();
    if (tokens.atName(0) && Character.isUpperCase(first.text().codePointAt(0))) {
      TypeExpr.Named type = types.named();
      Token name = tokens.name("a name or `_` after the type");
      return new Pattern.Typed(type, name.text(), tokens.since(first));
    }
    tokens.name("a pattern");
    if (first.is("none")) {
      return new Pattern.None(tokens.span(first));
    }
    if ((first.is("some") || first.is("ok") || first.is("err")) && tokens.accept("(")) {
      Pattern inner = tokens.nested(this::pattern);
      tokens.expect(")", "after a pattern");
      return new Pattern.Wrapped(first.text(), inner, tokens.since(first));
    }
    return new Pattern.Anything(first.text(), tokens.span(first));
  }
}
