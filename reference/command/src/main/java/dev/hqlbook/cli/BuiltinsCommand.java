package dev.hqlbook.cli;

import dev.hqlbook.Hql;
import dev.hqlbook.host.Host;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** {@code hql builtins}. */
final class BuiltinsCommand implements Subcommand {
  @Override
  public String name() {
    return "builtins";
  }

  @Override
  public String operand() {
    return "";
  }

  @Override
  public String summary() {
    return "list the built-ins";
  }

  @Override
  public boolean run(ParsedArguments arguments, Host host) {
    Map<String, Set<String>> families = new LinkedHashMap<>();
    for (Hql.Description builtin : Hql.builtins()) {
      String needs = builtin.module() == null ? "" : " (import " + builtin.module() + ")";
      families.computeIfAbsent(builtin.family() + needs, f -> new TreeSet<>()).add(builtin.name());
    }
    StringBuilder text = new StringBuilder();
    families.forEach(
        (title, names) ->
            text.append(title).append('\n').append(Usage.wrapped(String.join(" ", names))));
    Cli.print(host, text + "\n`hql help NAME` describes one.\n");
    return true;
  }
}
