package dev.hqlbook.plan;

import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Finds chains in the typed tree: calls of built-ins, each of which is the input of the next. */
public final class Chains {
  private Chains() {}

  /** The calls that end in {@code last}, from first to last. None if it is not a call. */
  public static List<Typed.BuiltinCall> endingIn(Typed last) {
    List<Typed.BuiltinCall> chain = new ArrayList<>();
    Typed link = last;
    while (link instanceof Typed.BuiltinCall call && !call.children().isEmpty()) {
      chain.add(call);
      if (isRead(call)) {
        break;
      }
      link = call.children().get(0);
    }
    Collections.reverse(chain);
    return chain;
  }

  public static boolean isRead(Typed.BuiltinCall call) {
    return call.builtin().name().equals("source") || call.builtin().name().equals("tap");
  }

  /** A call's arguments after its input. */
  public static List<Typed> arguments(Typed.BuiltinCall call) {
    return call.children().subList(1, call.children().size());
  }

  static boolean anyReads(List<TypedStatement> program) {
    return !in(program).isEmpty();
  }

  /** Every longest chain that starts with a read. */
  public static List<List<Typed.BuiltinCall>> in(List<TypedStatement> program) {
    List<List<Typed.BuiltinCall>> found = new ArrayList<>();
    for (Typed expression : TypedStatement.expressions(program)) {
      collect(expression, found);
    }
    return found;
  }

  private static void collect(Typed typed, List<List<Typed.BuiltinCall>> found) {
    List<Typed.BuiltinCall> chain = endingIn(typed);
    if (!chain.isEmpty() && isRead(chain.get(0))) {
      found.add(chain);
    }
    for (Typed inner : chain.isEmpty() ? typed.children() : operands(chain)) {
      collect(inner, found);
    }
  }

  /** The input of a chain, and the other arguments of each of its calls. */
  public static List<Typed> operands(List<Typed.BuiltinCall> chain) {
    List<Typed> all = new ArrayList<>(chain.get(0).children().subList(0, 1));
    for (Typed.BuiltinCall call : chain) {
      all.addAll(arguments(call));
    }
    return all;
  }
}
