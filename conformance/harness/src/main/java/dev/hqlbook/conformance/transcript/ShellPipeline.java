package dev.hqlbook.conformance.transcript;

import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.Features;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * One command line.
 *
 * @param input standard input of the first command
 * @param background whether it ends in {@code &}
 */
public record ShellPipeline(List<ShellCommand> commands, Bytes input, boolean background) {
  public ShellPipeline {
    commands = List.copyOf(commands);
  }

  /** Whether all that it prints comes from files, so that a mismatch is one of a file. */
  public boolean showsFiles() {
    return commands.stream().allMatch(command -> command.kind() == ShellCommand.Kind.UTILITY)
        && Utilities.SHOWING.contains(commands.get(0).name());
  }

  /** The features that a run of these lines needs without saying so. */
  public static Set<String> needs(List<ShellPipeline> transcript) {
    Set<String> needs = new HashSet<>();
    boolean running = false;
    for (ShellPipeline line : transcript) {
      for (ShellCommand command : line.commands) {
        List<String> paths = paths(command);
        if (paths.stream().anyMatch(ShellPipeline::leavesDirectory)) {
          needs.add(Features.SANDBOX);
        }
        if (command.kind() == ShellCommand.Kind.CONTROL) {
          ControlCommand control = ControlCommand.named(command.name());
          needs.add(control.feature());
          running &= !control.endsProgram();
        } else if (running && (!paths.isEmpty() || command.kind() != ShellCommand.Kind.UTILITY)) {
          needs.add(Features.IDLE);
        }
        if (command.kind() == ShellCommand.Kind.PROGRAM
            || command.kind() == ShellCommand.Kind.SHELL) {
          needs.add(Features.PROGRAMS);
        }
      }
      if (line.background) {
        needs.add(Features.LIVE);
        running = true;
      }
    }
    return needs;
  }

  private static List<String> paths(ShellCommand command) {
    List<String> paths = new ArrayList<>();
    if (command.kind() == ShellCommand.Kind.UTILITY) {
      paths.addAll(Utilities.prepare(command.name(), command.arguments()).paths());
    }
    if (command.from() != null) {
      paths.add(command.from());
    }
    if (command.to() != null) {
      paths.add(command.to());
    }
    paths.removeIf(TranscriptShell.NOWHERE::equals);
    return paths;
  }

  private static boolean leavesDirectory(String path) {
    return path.startsWith("/") || ("/" + path + "/").contains("/../");
  }
}
