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
    ALIAS,
    TYPE_DECLARATION,
    TRAIT,
    IMPL,
    IMPORT,
    MODULE_HEADER,
    PRIVATE,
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

  /** {@code name(parameters) := body}, a function whose types are inferred. */
  record Alias(
      String name, Span nameSpan, List<Expr.LambdaParameter> parameters, Expr body, Span span)
      implements Statement {
    @Override
    public Kind kind() {
      return Kind.ALIAS;
    }
  }

  /** A record or, if it has members, a union. The span is its name's. */
  record TypeDeclaration(
      String name,
      boolean isAbstract,
      List<Header.TypeParameter> parameters,
      List<TypeExpr> supertypes,
      List<FieldDeclaration> fields,
      List<RuleDeclaration> rules,
      List<TypeExpr> members,
      Span span)
      implements Statement {
    @Override
    public Kind kind() {
      return Kind.TYPE_DECLARATION;
    }
  }

  /** An {@code import}, perhaps with {@code as}, or if it has items a {@code from}. */
  record Import(String module, @Nullable String alias, List<ImportItem> items, Span span)
      implements Statement {
    @Override
    public Kind kind() {
      return Kind.IMPORT;
    }
  }

  /** {@code module m}, or {@code module m for X : A, B}. */
  record ModuleHeader(String name, @Nullable TypeExpr receiver, List<TypeExpr> traits, Span span)
      implements Statement {
    @Override
    public Kind kind() {
      return Kind.MODULE_HEADER;
    }
  }

  /**
   * A trait. A function with no body is a signature. The span is its name's.
   *
   * @param union the name after {@code as}
   */
  record TraitDeclaration(
      String name,
      List<Header.TypeParameter> parameters,
      @Nullable TypeName union,
      List<TypeExpr> supertraits,
      List<Function> functions,
      Span span)
      implements Statement {
    @Override
    public Kind kind() {
      return Kind.TRAIT;
    }
  }

  record TypeName(String name, Span span) {}

  record ImplDeclaration(
      List<Header.TypeParameter> parameters,
      TypeExpr trait,
      TypeExpr type,
      List<Function> functions,
      Span span)
      implements Statement {
    @Override
    public Kind kind() {
      return Kind.IMPL;
    }
  }

  /** The word {@code private}. Its declaration is also the next statement of the file. */
  record Private(Statement declaration, Span span) implements Statement {
    @Override
    public Kind kind() {
      return Kind.PRIVATE;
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

  /**
   * One item after {@code from m import}.
   *
   * @param receiver the type before the name, as in {@code String.f}
   * @param name a name, or {@code *} for all but {@code except}
   * @param alias the name after {@code as}, in which a {@code *} stands for the old name
   */
  record ImportItem(
      @Nullable String receiver,
      String name,
      @Nullable String aliasReceiver,
      @Nullable String alias,
      List<String> except,
      Span span) {
    public ImportItem at(Span place) {
      return new ImportItem(receiver, name, aliasReceiver, alias, except, place);
    }

    public String renamed(String declared) {
      return alias == null ? declared : alias.replace("*", declared);
    }
  }

  /** A record's field, with its default if it has one. The span is its name's. */
  record FieldDeclaration(
      String name, boolean optional, TypeExpr type, @Nullable Expr fallback, Span span) {}
}
