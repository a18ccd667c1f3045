package dev.hqlbook.session;

import dev.hqlbook.builtin.Run;
import dev.hqlbook.builtin.RunOptions;
import dev.hqlbook.check.Checked;
import dev.hqlbook.check.analysis.Effect;
import dev.hqlbook.check.module.ModuleFinder;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Phase;
import dev.hqlbook.diagnostic.Source;
import dev.hqlbook.diagnostic.SourceDiagnostic;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.diagnostic.Stopped;
import dev.hqlbook.eval.Interpreter;
import dev.hqlbook.host.Console;
import dev.hqlbook.host.Host;
import dev.hqlbook.io.Io;
import dev.hqlbook.io.StandardOutput;
import dev.hqlbook.plan.Planner;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.syntax.Parser;
import dev.hqlbook.syntax.Statement;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.value.Value;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Programs on one host, each of which sees the bindings of those before it. Results go to the
 * host's standard output, and diagnostics to its standard error. One thread at a time may use it.
 */
public final class Driver {
  /** The statements of a program that is not one text. Getting them fails as the parser does. */
  public interface Assembled extends Supplier<List<Statement>> {
    /**
     * A diagnostic with what only the program's maker can add to it.
     *
     * @param place the file and line of the document that the steps were at work on, if any
     */
    SourceDiagnostic explain(SourceDiagnostic diagnostic, @Nullable String place);
  }

  private final Host host;
  private final DriverOptions settings;
  private final Interpreter interpreter;
  private final Planner planner = new Planner();
  private final @Nullable Planning planning;
  private final Secrets secrets = new Secrets();
  private final Reporter reporter;
  private final Io io;
  private @Nullable Console screen;

  /** The start of the current program, where a diagnostic about all of it is placed. */
  private Span start = new Span(new Source("", ""), 0, 0);

  public Driver(Host host, DriverOptions settings) {
    this.host = host;
    this.settings =
        host instanceof Planning.Provider other && other.hasUrls() ? settings.withUrls() : settings;
    ModuleFinder modules = new ModuleFiles(host, settings);
    if (host instanceof Planning.Provider provider) {
      RememberedModules remembered = new RememberedModules(modules);
      modules = remembered;
      this.planning = provider.planning(planner, remembered);
    } else {
      this.planning = null;
    }
    this.interpreter = new Interpreter(modules, planning == null ? planner : planning);
    this.reporter = new Reporter(settings, secrets);
    this.io = new Io(host, settings.folder(), this::recover);
  }

  /** Says that later programs may read the bindings of each, as in a REPL. */
  public Driver keepingBindings() {
    planner.keepBindings();
    return this;
  }

  /** Has a result that is rows shown as a table that fits this screen, if there is one. */
  public Driver showingRowsOn(@Nullable Console console) {
    screen = console;
    return this;
  }

  /**
   * Prints how a program's pipelines will run, and opens no endpoint.
   *
   * @param origin what diagnostics call the program
   * @return whether there was no error
   */
  public boolean plan(String origin, String program) {
    return Guard.call(host, () -> attempt(origin, program, this::printPlan));
  }

  /**
   * Prints a program's effects and type, and opens no endpoint.
   *
   * @param origin what diagnostics call the program
   * @return whether there was no error
   */
  public boolean check(String origin, String program) {
    return Guard.call(host, () -> attempt(origin, program, this::describe));
  }

  /**
   * Checks a program and, if it is sound, runs it and prints its result.
   *
   * @param origin what diagnostics call the program
   * @return whether there was no error or failure; a stop, or a closed output, is neither
   */
  public boolean run(String origin, String program) {
    return Guard.call(host, () -> attempt(origin, program, this::evaluate));
  }

  /** As {@link #run(String, String)}, for a program that the caller has put together. */
  public boolean run(Assembled program) {
    return Guard.call(host, () -> attemptAssembled(program, this::evaluate));
  }

  /** As {@link #plan(String, String)}, for a program that the caller has put together. */
  public boolean plan(Assembled program) {
    return Guard.call(host, () -> attemptAssembled(program, this::printPlan));
  }

  /** Checks a program, and reports nothing. */
  public Checked preview(Assembled program) {
    return Guard.call(host, () -> check(program));
  }

  /** Tells the listener, about twice a second, how many bytes of input have been read. */
  public void onProgress(LongConsumer listener) {
    io.waiting().onProgress(listener);
  }

  /** The names that the programs so far have bound or declared. */
  public Set<String> names() {
    return interpreter.names();
  }

  private boolean attempt(String origin, String program, Consumer<Checked> action) {
    start = new Span(new Source(origin, program), 0, 0);
    return attempt(() -> Parser.program(start.source()), action);
  }

  private boolean attemptAssembled(Assembled program, Consumer<Checked> action) {
    start = new Span(Source.IMPLIED, 0, 0);
    planner.nameLines();
    reporter.reword(diagnostic -> program.explain(diagnostic, io.placeInInput()));
    return attempt(program, action);
  }

  private boolean attempt(Supplier<List<Statement>> program, Consumer<Checked> action) {
    reporter.begin();
    try {
      Checked checked = planning == null ? check(program) : planning.check(program, this::check);
      for (SourceDiagnostic diagnostic : checked.diagnostics()) {
        reporter.add(diagnostic);
      }
      if (checked.ok()) {
        action.accept(checked);
      }
    } catch (Stopped asked) {
      // What was found until then is still reported.
    }
    return reporter.end(io);
  }

  private Checked check(Supplier<List<Statement>> program) {
    return interpreter.check(program, settings.invocation());
  }

  private void evaluate(Checked checked) {
    Run run = new Run(io, settings.invocation(), secrets::add);
    Presenter presenter = new Presenter(io, settings, checked, screen);
    evaluate(interpreter, checked, run, presenter, reporter::add);
    if (settings.failsOnErr() && presenter.sawErr()) {
      reporter.fail();
    }
  }

  /**
   * Runs a checked program and closes all that it opened.
   *
   * @param present takes the result, while its streams can still be read
   * @param failed takes the failure that ends the run, if one does
   */
  public static void evaluate(
      Interpreter interpreter,
      Checked checked,
      Run run,
      Consumer<Value> present,
      Consumer<SourceDiagnostic> failed) {
    Io io = run.io();
    if (checked.rereadsInput()) {
      io.retainInput();
    }
    io.fileWrites().expect(checked.fileWrites());
    io.watchKeys(checked.documentKeys());
    try {
      interpreter.run(checked, run, present);
      io.succeed();
    } catch (Failure failure) {
      failed.accept(failure.toDiagnostic(Phase.EXECUTE, false));
    } finally {
      io.end();
    }
  }

  private void printPlan(Checked checked) {
    List<TypedStatement> program = checked.program().body();
    RunOptions options = settings.invocation();
    StandardOutput.STDOUT.print(
        io,
        planning == null
            ? planner.describe(program, options)
            : planning.describe(program, options));
  }

  private void describe(Checked checked) {
    StringBuilder text = new StringBuilder();
    for (Effect effect : checked.effects()) {
      if (effect.inferred() != null) {
        text.append(effect.function()).append(" : ").append(effect.inferred().describe());
        text.append('\n');
      }
      if (!effect.uses().isEmpty()) {
        text.append(effect.function()).append(" is Effectful: it uses `");
        text.append(String.join("`, `", effect.uses())).append("`\n");
      }
    }
    StandardOutput.STDOUT.print(io, text.append(checked.type()).append('\n').toString());
  }

  private void recover(Failure failure) {
    reporter.addWhileRunning(failure.at(start).toDiagnostic(Phase.EXECUTE, true), io);
  }
}
