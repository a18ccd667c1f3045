package dev.hqlbook.eval;

import dev.hqlbook.builtin.Run;
import dev.hqlbook.builtin.RunOptions;
import dev.hqlbook.check.Checked;
import dev.hqlbook.check.module.ModuleFinder;
import dev.hqlbook.diagnostic.DiagnosticText;
import dev.hqlbook.diagnostic.Source;
import dev.hqlbook.host.FileOutput;
import dev.hqlbook.host.Host;
import dev.hqlbook.host.Limits;
import dev.hqlbook.host.Wait;
import dev.hqlbook.io.Io;
import dev.hqlbook.plan.Planner;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.syntax.Statement;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Value;
import java.io.OutputStream;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * An interpreter for pure programs, on a host that has no world and stops a run after many steps.
 */
public final class Session implements Host, ModuleFinder {
  /** The text of each module that programs may import, by its name. */
  public final Map<String, String> modules = new HashMap<>();

  private final Interpreter interpreter = new Interpreter(this, new Planner());
  private final long stepsPerRun;
  private final Limits limits;
  private long steps;

  public Session() {
    this(Long.MAX_VALUE, Limits.DEFAULT);
  }

  Session(long stepsPerRun, Limits limits) {
    this.stepsPerRun = stepsPerRun;
    this.limits = limits;
  }

  public Checked check(String program) {
    steps = 0;
    return Guard.call(
        this, () -> interpreter.check(new Source("<test>", program), RunOptions.NONE));
  }

  void run(Checked checked, Consumer<Value> present) {
    steps = 0;
    Guard.call(
        this,
        () -> {
          Io io =
              new Io(
                  this,
                  "",
                  failure -> {
                    if (!failure.isInfo()) {
                      throw failure;
                    }
                  });
          interpreter.run(checked, new Run(io, RunOptions.NONE, (name, value) -> {}), present);
          return checked;
        });
  }

  /** The printed result of a program that must check. */
  public String evaluate(String program) {
    Checked checked = check(program);
    if (!checked.ok()) {
      throw new AssertionError(checked.diagnostics().stream().map(DiagnosticText::of).toList());
    }
    StringBuilder printed = new StringBuilder();
    run(checked, value -> printed.append(Printer.of(value)));
    return printed.toString();
  }

  @Override
  public Source find(String module) {
    return modules.containsKey(module) ? new Source(module, modules.get(module)) : null;
  }

  @Override
  public List<Statement.Import> preamble() {
    return List.of();
  }

  @Override
  public boolean stopRequested() {
    return ++steps > stepsPerRun;
  }

  @Override
  public Limits limits() {
    return limits;
  }

  @Override
  public Path workingDirectory() {
    return Path.of("/");
  }

  @Override
  public FileOutput write(Path file, OpenOption... options) {
    throw new AssertionError("a pure program wrote " + file);
  }

  @Override
  public int readInput(byte[] buffer, int offset, int length) {
    return -1;
  }

  @Override
  public OutputStream stdout() {
    return OutputStream.nullOutputStream();
  }

  @Override
  public OutputStream stderr() {
    return OutputStream.nullOutputStream();
  }

  @Override
  public Map<String, String> environment() {
    return Map.of();
  }

  @Override
  public long now() {
    return 0;
  }

  @Override
  public void await(Wait wait) {
    throw new AssertionError("a pure program waited");
  }
}
