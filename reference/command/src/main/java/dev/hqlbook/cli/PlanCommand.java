package dev.hqlbook.cli;

import dev.hqlbook.Hql;
import dev.hqlbook.host.Host;
import dev.hqlbook.session.Driver;
import java.util.List;
import org.apache.commons.cli.Option;

/** {@code hql plan PROGRAM}. See {@code book/language/planner.md}. */
final class PlanCommand implements Subcommand {
  @Override
  public String name() {
    return "plan";
  }

  @Override
  public String operand() {
    return "PROGRAM";
  }

  @Override
  public String summary() {
    return "show how a program's pipelines will run, and run nothing";
  }

  @Override
  public List<Option> options() {
    return ProgramOptions.all();
  }

  @Override
  public boolean run(ParsedArguments arguments, Host host) {
    return new Driver(host, ProgramOptions.settings(arguments, "", false, false))
        .plan(Hql.ORIGIN, arguments.operands().get(0));
  }
}
