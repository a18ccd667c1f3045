package dev.hqlbook.plan;

import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.CoreTraits;
import dev.hqlbook.types.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the programs so far have defined at their top level. */
public final class Definitions {
  private final Map<Variable, Typed> globals = new HashMap<>();
  private final List<Typed> rules = new ArrayList<>();
  private boolean overloadsOperators;
  private boolean hidesCode;

  void add(List<TypedStatement> program) {
    for (TypedStatement statement : program) {
      if (statement instanceof TypedStatement.Bind bind) {
        globals.put(bind.variable(), bind.value());
      } else if (statement.value() instanceof Typed.Rules contract) {
        rules.addAll(contract.children());
      } else if (statement.value() instanceof Typed.Implementation impl) {
        overloadsOperators |= CoreTraits.isPredeclared(impl.trait());
      }
    }
    TypedStatement.expressions(program).forEach(this::findHiddenCode);
  }

  private void findHiddenCode(Typed typed) {
    if (typed instanceof Typed.Construct record && !hidesCode) {
      hidesCode = passesForData(record.type()) && !Purity.isData(record.type());
    }
    typed.children().forEach(this::findHiddenCode);
  }

  private static boolean passesForData(Type.Named type) {
    return type.def().supertypes().stream()
        .map(parent -> (Type.Named) type.specialize(parent))
        .anyMatch(parent -> Purity.isData(parent) || passesForData(parent));
  }

  /** The expression that gave a top-level variable its value, or null. */
  public @Nullable Typed of(Variable variable) {
    return globals.get(variable.original());
  }

  /** The function that an expression is or names, or null if that is not known. */
  Typed.@Nullable Function function(Typed typed) {
    Typed value = typed instanceof Typed.Read read ? of(read.variable()) : typed;
    return value instanceof Typed.Function function ? function : null;
  }

  /** The rules of contracts, which run wherever a record is read or made. */
  public List<Typed> rules() {
    return rules;
  }

  /** Whether an impl may run where no call is written, as that of {@code Eq} does. */
  boolean overloadsOperators() {
    return overloadsOperators;
  }

  /**
   * Whether a record holds a function or a lazy value that one of its supertypes does not show. A
   * variable's type then no longer tells whether using it has effects.
   */
  boolean hidesCode() {
    return hidesCode;
  }
}
