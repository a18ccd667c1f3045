package dev.hqlbook.session;

import dev.hqlbook.builtin.RunOptions;
import dev.hqlbook.check.Checked;
import dev.hqlbook.eval.Shortcuts;
import dev.hqlbook.plan.Planner;
import dev.hqlbook.syntax.Statement;
import dev.hqlbook.tree.TypedStatement;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** How a {@link Driver} plans its programs, in place of the {@link Planner} alone. */
public interface Planning extends Shortcuts {
  /** A host that runs programs in a way of its own, as that of the Spark engine does. */
  interface Provider {
    /**
     * The planning for one driver.
     *
     * @param local plans for this machine
     * @param modules gives the modules that the driver's programs have imported
     */
    Planning planning(Planner local, RememberedModules modules);

    /** Whether a path may be a URL, for {@link dev.hqlbook.host.Host#fileAtUrl} to find. */
    boolean hasUrls();
  }

  /** What {@code hql plan} prints. */
  String describe(List<TypedStatement> program, RunOptions options);

  /** Checks a program with {@code checker}, and may keep both the statements and the result. */
  Checked check(
      Supplier<List<Statement>> parser, Function<Supplier<List<Statement>>, Checked> checker);
}
