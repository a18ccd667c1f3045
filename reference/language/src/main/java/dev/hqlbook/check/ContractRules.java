package dev.hqlbook.check;

import static dev.hqlbook.types.TypeErrors.mismatch;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.syntax.RuleDeclaration;
import dev.hqlbook.syntax.Statement.TypeDeclaration;
import dev.hqlbook.tree.Routine;
import dev.hqlbook.tree.RuleBody;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.types.Contract;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Checks the code of a contract's rules. That is done where the type stands, so that they see the
 * functions and bindings above it. See {@code book/language/contracts.md}.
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

  /** The statement that gives the running program the type's own rules. */
  TypedStatement check() {
    Iterator<RuleDeclaration> written = declaration.rules().iterator();
    List<RuleBody> bodies = new ArrayList<>();
    for (Contract.Rule rule : def.contract().rules()) {
      if (rule.owner().equals(def)) {
        RuleDeclaration source = written.next();
        bodies.add(
            context.types.withVariables(
                def.parameters(),
                () -> context.within(context.scope.function(), () -> body(rule, source))));
      }
    }
    return new TypedStatement.Evaluate(new Typed.Rules(bodies), declaration.span());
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
    if (!condition.type().isSubtypeOf(Types.BOOL)) {
      throw mismatch("a rule is a Bool, not " + condition.type(), span);
    }
    inputs.removeIf(input -> !input.variable().isUsed());
    List<TypedStatement> steps = List.of(new TypedStatement.Evaluate(condition, written.span()));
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
    Expr call = new Expr.Call(validator, List.of(new Expr.Argument(null, field)), span);
    return context.expressions.check(call, Types.BOOL);
  }
}
