package dev.hqlbook.eval;

import dev.hqlbook.builtin.Run;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Another way to evaluate some calls, with the same outcome. The interpreter is complete without
 * one.
 */
public interface Shortcuts {
  /** Sees a program before it runs, and gives the statements to run in its place. */
  List<TypedStatement> prepare(List<TypedStatement> program, Run run);

  /** The code for a call in those statements, or null to evaluate it as usual. */
  @Nullable Code codeFor(Typed.BuiltinCall call, Compiler compiler);
}
