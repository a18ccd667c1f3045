package dev.hqlbook.conformance.book;

import dev.hqlbook.conformance.include.Location;
import dev.hqlbook.conformance.include.Origins;
import dev.hqlbook.conformance.transcript.ShellCommand;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What runs on one fresh file system: a program, a transcript, or both.
 *
 * @param id {@code chapter.md#heading-slug}, then {@code /2} and so on
 * @param chapter the {@link Chapter#path}
 * @param origins the {@link Chapter#origins}
 * @param line the line of its first fence in {@link Chapter#source}, as are all its lines
 * @param program the program's fence; null for a transcript that stands alone
 * @param result the fence with the output or the transcript; null for a silent program
 * @param inputs the files in scope
 * @param needs the features that it names or implies
 * @param skip the reason why it is not run, if it is not
 * @param setup the commands that run unseen before it
 * @param steps the commands to run; a program is one too
 */
public record Example(
    String id,
    String chapter,
    Origins origins,
    int line,
    @Nullable Fence program,
    @Nullable Fence result,
    List<InputFile> inputs,
    Set<String> needs,
    @Nullable String skip,
    List<Step> setup,
    List<Step> steps) {
  /** The file and line at which its first fence was written. */
  public Location location() {
    return origins.of(line);
  }

  /** Whether it starts a live program. Its chapter may need {@code live} although it does not. */
  public boolean isLive() {
    return steps.stream().anyMatch(step -> step.pipeline().background());
  }

  /** Whether it shows an invalid program: one that must fail with a diagnostic. */
  public boolean isInvalid() {
    for (Step step : steps) {
      if (step.expected().stated().isError() && !step.pipeline().showsFiles()) {
        return true;
      }
    }
    return false;
  }

  /** The words of its commands and the text of its program, each on a line of its own. */
  public String commandText() {
    StringBuilder text = new StringBuilder();
    for (Step step : steps) {
      for (ShellCommand command : step.pipeline().commands()) {
        text.append(command.name()).append('\n');
        command.arguments().forEach(argument -> text.append(argument).append('\n'));
      }
      text.append(step.pipeline().input().text());
    }
    return text.toString();
  }

  /** The line of its last closing fence. */
  public int endLine() {
    return Objects.requireNonNull(result == null ? program : result).endLine();
  }
}
