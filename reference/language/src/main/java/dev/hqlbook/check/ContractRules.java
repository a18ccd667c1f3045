package dev.hqlbook.check;

import static dev.hqlbook.types.TypeErrors.mismatch;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.syntax.RuleDeclaration;
import dev.hqlbook.syntax.Statement.FieldDeclaration;
import dev.hqlbook.syntax.Statement.TypeDeclaration;
import dev.hqlbook.syntax.TypeExpr;
import dev.hqlbook.tree.Routine;
import dev.hqlbook.tree.RuleBody;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.types.Contract;
import dev.hqlbook.types.Impl;
import dev.hqlbook.types.Trait;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Resolves a record's validator fields, and checks the code of its rules. The code is checked where
 * the type stands, so that it sees the functions and bindings above it. See {@code
 * book/language/contracts.md}.
 */
final class ContractRules {
  private final Context context;
  private final TypeDeclaration declaration;
  private final TypeDef def;

  ContractRules(Context context, TypeDeclaration declaration) {
    this.context = context;
    this.declaration = declaration;
    this.def = Objects.requireNonNull(context.names.type(declaration.name()));
  }

  /** A field's type, which for a validator is the one type that implements it. */
  Type typeOf(FieldDeclaration field) {
    Trait validator = validatorOf(field);
    if (validator == null) {
      return context.types.resolve(field.type());
    }
    List<Impl> impls = validator.impls();
    if (impls.size() == 1 && impls.get(0).variables().isEmpty()) {
      return impls.get(0).type();
    }
    String types = impls.size() == 1 ? "every " + impls.get(0).type() : impls.size() + " types";
    throw mismatch(
        "`%1$s` is implemented for %2$s, so it is no field's type: write `validate %3$s with %1$s`"
            .formatted(validator, types, field.name()),
        field.type().span());
  }

  /** The type's own fields that are written with a validator in place of a type. */
  List<FieldDeclaration> validatedFields() {
    List<FieldDeclaration> fields = new ArrayList<>();
    for (FieldDeclaration field : declaration.fields()) {
      if (validatorOf(field) != null) {
        fields.add(field);
      }
    }
    return fields;
  }

  private @Nullable Trait validatorOf(FieldDeclaration field) {
    if (!(field.type() instanceof TypeExpr.Named named)
        || !named.arguments().isEmpty()
        || context.names.type(named.name()) != null
        || def.parameters().stream().anyMatch(letter -> letter.name().equals(named.name()))) {
      return null;
    }
    Trait trait = context.traits.find(named.name(), named.span());
    return trait != null && trait.isValidator() ? trait : null;
  }

  /** The statement that gives the running program the type's own rules. */
  TypedStatement check() {
    Iterator<RuleDeclaration> written = declaration.rules().iterator();
    Iterator<FieldDeclaration> fields = validatedFields().iterator();
    List<RuleBody> bodies = new ArrayList<>();
    for (Contract.Rule rule : def.contract().rules()) {
      if (rule.owner().equals(def)) {
        Supplier<RuleBody> body =
            rule.field() == null
                ? () -> body(rule, written.next())
                : () -> body(rule, fields.next());
        bodies.add(
            context.types.withVariables(
                def.parameters(), () -> context.within(context.scope.function(), body)));
      }
    }
    return new TypedStatement.Evaluate(new Typed.Rules(bodies), declaration.span());
  }

  private RuleBody body(Contract.Rule rule, FieldDeclaration field) {
    Span span = field.type().span();
    Type type = def.fields().get(def.indexOf(field.name())).type();
    RuleBody.Use use = field.optional() ? RuleBody.Use.CONTENT : RuleBody.Use.VALUE;
    RuleBody.Input input = input("$field", type, field.name(), use);
    Trait validator = Objects.requireNonNull(validatorOf(field));
    Typed condition = validation(context.read(input.variable(), span), validator, span);
    return body(rule, List.of(input), condition, span);
  }

  private RuleBody body(Contract.Rule rule, RuleDeclaration written) {
    List<RuleBody.Input> inputs = declareFields(written);
    Expr.Name validator = written.validator();
    Span span = written.condition().span();
    Typed condition;
    if (validator == null) {
      condition = context.expressions.check(written.condition(), Types.BOOL);
    } else {
      span = span.to(validator.span());
      condition = validation(written.condition(), validator, span);
    }
    Operators.requireRule(condition, span);
    inputs.removeIf(input -> !input.variable().isUsed());
    return body(rule, inputs, condition, written.span());
  }

  private RuleBody body(
      Contract.Rule rule, List<RuleBody.Input> inputs, Typed condition, Span span) {
    List<TypedStatement> steps = List.of(new TypedStatement.Evaluate(condition, span));
    Routine routine = context.scope.frame.routine(null, steps, false);
    Type.Function type = new Type.Function(List.of(), Types.BOOL);
    return new RuleBody(rule, inputs, new Typed.Function(routine, type));
  }

  /** Binds the fields that a rule mentions, an optional one in each of its three uses. */
  private List<RuleBody.Input> declareFields(RuleDeclaration written) {
    List<RuleBody.Input> inputs = new ArrayList<>();
    Set<String> declared = new HashSet<>();
    for (Expr.Name mention : written.mentions()) {
      String name = RuleDeclaration.field(mention);
      boolean marked = !name.equals(mention.name());
      int index = def.indexOf(name);
      if (index < 0 && (marked || written.validator() != null)) {
        throw new Failure(Kind.UNKNOWN_FIELD, def + " has no field `" + name + "`", mention.span());
      }
      TypeDef.Field field = index < 0 ? null : def.fields().get(index);
      if (field != null && marked && !field.optional()) {
        throw mismatch("`" + name + "` is not optional, so it takes no `?`", mention.span());
      }
      if (field != null && declared.add(name)) {
        inputs.add(input(name, field.readType(), name, RuleBody.Use.VALUE));
        if (field.optional()) {
          inputs.add(
              input(RuleDeclaration.content(name), field.type(), name, RuleBody.Use.CONTENT));
          inputs.add(
              input(RuleDeclaration.presence(name), Types.BOOL, name, RuleBody.Use.PRESENCE));
        }
      }
    }
    return inputs;
  }

  private RuleBody.Input input(String name, Type type, String field, RuleBody.Use use) {
    return new RuleBody.Input(context.scope.declare(name, type), field, use);
  }

  /** {@code validate field with validator}. */
  private Typed validation(Expr field, Expr.Name validator, Span span) {
    Trait trait = context.traits.find(validator.name(), validator.span());
    if (trait == null) {
      Expr call = new Expr.Call(validator, List.of(new Expr.Argument(null, field)), span);
      return context.expressions.check(call, Types.BOOL);
    }
    if (!trait.isValidator()) {
      throw mismatch(
          "`" + trait + "` is no validator: it does not extend `Validator`", validator.span());
    }
    return validation(context.expressions.check(field, Types.ANY), trait, validator.span());
  }

  private Typed validation(Typed value, Trait validator, Span span) {
    Typed call = context.traitCalls.call(validator, "validate", value, span);
    if (call == null) {
      throw mismatch("`" + validator + "` is not implemented for " + value.type(), span);
    }
    return call;
  }
}
