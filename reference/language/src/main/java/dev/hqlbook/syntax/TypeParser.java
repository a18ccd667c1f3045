package dev.hqlbook.syntax;

import java.util.ArrayList;
import java.util.List;

/** Parses types and type declarations. See {@code book/language/grammar.md}. */
final class TypeParser {
  private final Tokens tokens;

  TypeParser(Tokens tokens) {
    this.tokens = tokens;
  }

  /** {@code Name [<types>] [-> type] | (types) -> type}. */
  TypeExpr type() {
    return tokens.nested(this::functionOrNamed);
  }

  private TypeExpr functionOrNamed() {
    Token first = tokens.peek();
    List<TypeExpr> parameters;
    if (tokens.accept("(")) {
      parameters = tokens.separated(")", "parameter types", this::type);
      tokens.expect("->", "after parameter types");
    } else {
      parameters = List.of(named());
      if (!tokens.accept("->")) {
        return parameters.get(0);
      }
    }
    return new TypeExpr.Function(parameters, type(), tokens.since(first));
  }

  TypeExpr.Named named() {
    Token name = tokens.name("a type");
    List<TypeExpr> arguments = tokens.at("<") ? arguments() : List.of();
    return new TypeExpr.Named(name.text(), arguments, tokens.since(name));
  }

  List<TypeExpr> arguments() {
    tokens.next();
    List<TypeExpr> arguments = new ArrayList<>();
    do {
      arguments.add(type());
    } while (tokens.accept(","));
    tokens.expectAngle("after type arguments");
    return arguments;
  }

  /** {@code [<tvar, …>]}. */
  List<Header.TypeParameter> parameters() {
    List<Header.TypeParameter> parameters = new ArrayList<>();
    if (tokens.accept("<")) {
      do {
        parameters.add(parameter());
      } while (tokens.accept(","));
      tokens.expectAngle("after type parameters");
    }
    return parameters;
  }

  private Header.TypeParameter parameter() {
    String text = tokens.peek().text();
    if (text.length() != 1 || !Character.isUpperCase(text.charAt(0)) || !tokens.atName(0)) {
      throw tokens.expected("a type parameter, which is one capital letter");
    }
    Token name = tokens.next();
    return new Header.TypeParameter(text, tokens.accept(":") ? type() : null, tokens.span(name));
  }

  Statement declaration(ExprParser expressions) {
    boolean isAbstract = tokens.accept("abstract");
    tokens.next();
    if (!tokens.atName(0) || !Character.isUpperCase(tokens.peek().text().codePointAt(0))) {
      throw tokens.expected("a type's name, which starts with a capital letter");
    }
    Token name = tokens.next();
    List<Header.TypeParameter> parameters = parameters();
    List<TypeExpr> supertypes = List.of();
    if (tokens.accept(":")) {
      supertypes = tokens.at("{") ? braced("supertypes") : List.of(type());
    }
    RecordBodyParser body = new RecordBodyParser(tokens, this, expressions);
    List<TypeExpr> members = List.of();
    boolean equals = tokens.accept("=");
    if (equals && !isAbstract && supertypes.isEmpty() && tokens.accept("union")) {
      members = braced("union members");
    } else if (equals || (tokens.at("{") && !tokens.peek().startsLine())) {
      body.parse();
    }
    if (tokens.at("where") && tokens.atName(1)) {
      tokens.next();
      bound(parameters, parameter());
    }
    return new Statement.TypeDeclaration(
        name.text(),
        isAbstract,
        parameters,
        supertypes,
        body.fields,
        body.rules,
        members,
        tokens.span(name));
  }

  private void bound(List<Header.TypeParameter> parameters, Header.TypeParameter bounded) {
    if (parameters.stream().noneMatch(declared -> declared.name().equals(bounded.name()))) {
      throw tokens.refuse("`" + bounded.name() + "` is no parameter of this type", bounded.span());
    }
    parameters.replaceAll(declared -> declared.name().equals(bounded.name()) ? bounded : declared);
  }

  private List<TypeExpr> braced(String what) {
    tokens.expect("{", "before " + what);
    if (tokens.at("}")) {
      throw tokens.expected("a type");
    }
    return tokens.separated("}", what, this::type);
  }
}
