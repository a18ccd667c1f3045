package dev.hqlbook.cli;

import dev.hqlbook.Hql;
import dev.hqlbook.host.Host;
import dev.hqlbook.session.Driver;
import java.util.List;
import org.apache.commons.cli.Option;

/** {@code hql eval PROGRAM}, and {@code hql PROGRAM}. */
final class EvalCommand implements Subcommand {
  @Override
  public String name() {
    return "eval";
  }

  @Override
  public String operand() {
    return "PROGRAM";
  }

  @Override
  public String summary() {
    return "check and run a program; the word eval may be left out";
  }

  @Override
  public List<Option> options() {
    return ProgramOptions.all();
  }

  @Override
  public boolean run(ParsedArguments arguments, Host host) {
    return new Driver(host, ProgramOptions.settings(arguments, "", false, false))
        .run(Hql.ORIGIN, arguments.operands().get(0));
  }
}
