package dev.hqlbook.syntax;

import dev.hqlbook.diagnostic.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement of a program or of a block, as written. */
public sealed interface Statement {
  /** One constant for each record. Switch on it with no default, so that none is missed. */
  enum Kind {
    EXPRESSION,
    BINDING,
    FUNCTION,
    TYPE_DECLARATION,
    IMPORT,
    YIELD,
    FOR
  }

  Kind kind();

  Span span();

  record Expression(Expr value, Span span) implements Statement {
    @Override
    public Kind kind() {
      return Kind.EXPRESSION;
    }
  }

  record Binding(String name, @Nullable TypeExpr type, Expr value, Span span) implements Statement {
    @Override
    public Kind kind() {
      return Kind.BINDING;
    }
  }

  /** A {@code fn}. Unless it is a generator, its body is bindings and then one expression. */
  record Function(Header header, List<Statement> body, boolean generator, Span span)
      implements Statement {
    @Override
    public Kind kind() {
      return Kind.FUNCTION;
    }
  }

  /** A record or, if it has members, a union. The span is its name's. */
  record TypeDeclaration(
      String name,
      boolean isAbstract,
      List<Header.TypeParameter> parameters,
      List<TypeExpr> supertypes,
      List<FieldDeclaration> fields,
      List<TypeExpr> members,
      Span span)
      implements Statement {
    @Override
    public Kind kind() {
      return Kind.TYPE_DECLARATION;
    }
  }

  record Import(String module, Span span) implements Statement {
    @Override
    public Kind kind() {
      return Kind.IMPORT;
    }
  }

  record Yield(Expr value, Span span) implements Statement {
    @Override
    public Kind kind() {
      return Kind.YIELD;
    }
  }

  record For(String name, Expr source, List<Statement> body, Span span) implements Statement {
    @Override
    public Kind kind() {
      return Kind.FOR;
    }
  }

  record FieldDeclaration(String name, boolean optional, TypeExpr type, Span span) {}
}
