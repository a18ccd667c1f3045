package dev.hqlbook.plan;

import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Moves a read that is bound to a name into the one pipeline that uses the name, so that the two
 * are planned together and the documents are not held in between.
 */
final class Inlining {
  private final Definitions definitions;
  private final List<TypedStatement> statements;
  private final Map<Variable, Integer> uses = new HashMap<>();

  Inlining(Definitions definitions, List<TypedStatement> program) {
    this.definitions = definitions;
    this.statements = new ArrayList<>(program);
    TypedStatement.expressions(program).forEach(this::countUses);
  }

  List<TypedStatement> apply() {
    int at = 0;
    while (at < statements.size()) {
      if (statements.get(at) instanceof TypedStatement.Bind bind && moveToItsUse(bind, at)) {
        statements.remove(at);
      } else {
        at++;
      }
    }
    return statements;
  }

  private void countUses(Typed typed) {
    if (typed instanceof Typed.Read read) {
      uses.merge(read.variable().original(), 1, Integer::sum);
    }
    typed.children().forEach(this::countUses);
  }

  private boolean moveToItsUse(TypedStatement.Bind bind, int at) {
    List<Typed.BuiltinCall> bound = Chains.endingIn(bind.value());
    if (bound.isEmpty()
        || !Chains.isRead(bound.get(0))
        || uses.getOrDefault(bind.variable(), 0) != 1) {
      return false;
    }
    // Only a bare `source` may be read later than it is written, past other reads and failures.
    boolean mayWait =
        bound.size() == 1
            && Purity.holdsWhatItReads(bound.get(0))
            && Purity.onlyReads(definitions, bind.value());
    for (int i = at + 1; i < statements.size(); i++) {
      TypedStatement later = statements.get(i);
      List<Typed.BuiltinCall> chain = Chains.endingIn(later.value());
      if (!chain.isEmpty()
          && chain.get(0).children().get(0) instanceof Typed.Read read
          && read.variable().equals(bind.variable())) {
        Typed joined = withInput(chain, bind.value());
        statements.set(
            i,
            later instanceof TypedStatement.Bind other
                ? new TypedStatement.Bind(other.variable(), joined, later.span())
                : new TypedStatement.Evaluate(joined, later.span()));
        return true;
      } else if (!(onlyDefines(later.value())
          || (mayWait && Purity.onlyReads(definitions, later.value())))) {
        return false;
      }
    }
    return false;
  }

  private static boolean onlyDefines(Typed value) {
    return value instanceof Typed.Constant
        || value instanceof Typed.Function
        || value instanceof Typed.Rules;
  }

  private static Typed withInput(List<Typed.BuiltinCall> chain, Typed input) {
    Typed value = input;
    for (Typed.BuiltinCall call : chain) {
      List<Typed> children = new ArrayList<>(call.children());
      children.set(0, value);
      value =
          new Typed.BuiltinCall(
              call.builtin(), call.site(), children, call.lift(), call.readsInput());
    }
    return value;
  }
}
