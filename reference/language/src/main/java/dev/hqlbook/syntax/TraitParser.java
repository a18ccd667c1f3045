package dev.hqlbook.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Parses {@code trait} and {@code impl} statements. See {@code book/language/grammar.md}. */
final class TraitParser {
  private final Tokens tokens;
  private final TypeParser types;

  /** Parses a {@code fn}, given whether it may lack a body. */
  private final Function<Boolean, Statement.Function> function;

  TraitParser(Tokens tokens, TypeParser types, Function<Boolean, Statement.Function> function) {
    this.tokens = tokens;
    this.types = types;
    this.function = function;
  }

  /** Whether {@code impl<…>} opens an impl, and is no comparison or call: {@code for} follows. */
  static boolean atGenericImpl(Tokens tokens) {
    for (int ahead = 2; tokens.peek(1).is("<") && !tokens.peek(ahead).startsLine(); ahead++) {
      if (tokens.peek(ahead).is("for") && tokens.atName(ahead + 1)) {
        return true;
      }
    }
    return false;
  }

  Statement trait() {
    tokens.next();
    Token name = capitalised("a trait's name");
    List<Header.TypeParameter> parameters = types.parameters();
    Statement.TypeName union = null;
    if (tokens.accept("as")) {
      Token word = capitalised("a type's name");
      union = new Statement.TypeName(word.text(), tokens.span(word));
    }
    List<TypeExpr> supertraits = new ArrayList<>();
    if (tokens.accept(":")) {
      boolean braced = tokens.accept("{");
      do {
        supertraits.add(types.named());
      } while (tokens.accept(",") && !(braced && tokens.at("}")));
      if (braced) {
        tokens.expect("}", "after supertraits");
      }
    }
    return new Statement.TraitDeclaration(
        name.text(), parameters, union, supertraits, functions("a trait", true), tokens.span(name));
  }

  Statement impl() {
    Token keyword = tokens.next();
    List<Header.TypeParameter> parameters = types.parameters();
    TypeExpr trait = types.named();
    tokens.expect("for", "after the trait of an impl");
    TypeExpr type = types.type();
    List<Statement.Function> functions = functions("an impl", false);
    return new Statement.ImplDeclaration(parameters, trait, type, functions, tokens.since(keyword));
  }

  private Token capitalised(String what) {
    if (!tokens.atName(0) || !Character.isUpperCase(tokens.peek().text().codePointAt(0))) {
      throw tokens.expected(what + ", which starts with a capital letter");
    }
    return tokens.next();
  }

  private List<Statement.Function> functions(String owner, boolean signatures) {
    tokens.expect("{", "before the functions of " + owner);
    List<Statement.Function> functions = new ArrayList<>();
    while (!tokens.accept("}")) {
      if (!tokens.at("fn") || !tokens.atName(1)) {
        throw tokens.expected("a function or `}`");
      }
      Statement.Function next = function.apply(signatures);
      if (!next.header().hasReceiver()) {
        throw tokens.refuse(
            "every function of " + owner + " takes `self` first", next.header().span());
      }
      functions.add(next);
      if (!tokens.at("}") && !tokens.peek().startsLine()) {
        throw tokens.expected("a new line or `}` after a function");
      }
    }
    return functions;
  }
}
