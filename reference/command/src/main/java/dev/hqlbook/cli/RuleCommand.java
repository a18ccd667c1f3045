package dev.hqlbook.cli;

import dev.hqlbook.host.Host;
import dev.hqlbook.rule.RuleRun;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.cli.Option;

/** {@code hql rule FILE}. See {@code book/sink/rules.md}. */
final class RuleCommand implements Subcommand {
  @Override
  public String name() {
    return "rule";
  }

  @Override
  public String operand() {
    return "FILE";
  }

  @Override
  public String summary() {
    return "run a JSON rule: a SQL query into rolling files";
  }

  @Override
  public List<Option> options() {
    return List.of(
        ParsedArguments.option("stream", "NAME=FILE", "read a rule's stream from a file or folder"),
        ParsedArguments.option("follow", "", "read that file, and then what is appended to it"));
  }

  @Override
  public boolean run(ParsedArguments arguments, Host host) {
    Map<String, String> streams = new LinkedHashMap<>();
    for (String pair : arguments.values("stream")) {
      int sign = pair.indexOf('=');
      if (sign < 1 || sign == pair.length() - 1) {
        throw UsageError.usage("--stream takes NAME=FILE, not `" + pair + "`");
      } else if (streams.put(pair.substring(0, sign), pair.substring(sign + 1)) != null) {
        throw UsageError.usage("--stream names `" + pair.substring(0, sign) + "` twice");
      }
    }
    if (arguments.has("follow") && streams.isEmpty()) {
      throw UsageError.usage("--follow needs a file, from --stream");
    }
    return RuleRun.run(host, arguments.operands().get(0), streams, arguments.has("follow"));
  }
}
