package dev.hqlbook.cli;

import dev.hqlbook.Hql;
import dev.hqlbook.host.Host;
import java.util.List;

/** {@code hql help [NAME]}. */
final class HelpCommand implements Subcommand {
  @Override
  public String name() {
    return "help";
  }

  @Override
  public String operand() {
    return "[NAME]";
  }

  @Override
  public String summary() {
    return "describe a built-in or a command";
  }

  @Override
  public boolean run(ParsedArguments arguments, Host host) {
    if (arguments.operands().isEmpty()) {
      Cli.print(host, Usage.general());
      return true;
    }
    String name = arguments.operands().get(0);
    Subcommand command = Cli.command(name);
    Cli.print(host, command == null ? builtin(name) : Usage.of(command));
    return true;
  }

  /** The signatures of a built-in, each run of them followed by what it does. */
  static String builtin(String name) {
    List<Hql.Description> all = Hql.builtins();
    List<Hql.Description> named = all.stream().filter(one -> one.name().equals(name)).toList();
    if (named.isEmpty()) {
      List<String> names = all.stream().map(Hql.Description::name).toList();
      String hint = UsageError.suggest(name, names, "`hql builtins` lists them");
      throw UsageError.fault("no built-in is called `" + name + "`; " + hint);
    }
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < named.size(); i++) {
      Hql.Description one = named.get(i);
      one.signatures().forEach(signature -> text.append(signature).append('\n'));
      if (i + 1 == named.size() || !named.get(i + 1).text().equals(one.text())) {
        String needs = one.module() == null ? "" : " Needs `import " + one.module() + "`.";
        text.append(Usage.wrapped(one.text() + needs));
      }
    }
    return text.toString();
  }
}
