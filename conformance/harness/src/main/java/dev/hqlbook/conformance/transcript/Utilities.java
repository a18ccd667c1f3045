package dev.hqlbook.conformance.transcript;

import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.Invocation;
import dev.hqlbook.conformance.engine.Output;
import dev.hqlbook.conformance.engine.Workspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The built-in file commands of a transcript, such as {@code cat} and {@code ls} ({@code
 * book/harness/transcripts.md}).
 */
final class Utilities {
  static final List<String> NAMES =
      List.of("cat", "head", "echo", "printf", "ls", "mkdir", "mv", "rm", "zcat", "zstdcat");

  /** Those whose output is the content or the names of files. */
  static final Set<String> SHOWING = Set.of("cat", "head", "ls", "zcat", "zstdcat");

  private static final Pattern HEAD = Pattern.compile("-(?:n ?)?(\\d{1,9})(?: |$)");

  /**
   * A command whose arguments were found good.
   *
   * @param paths the files that it names
   * @param linesRead how many lines of standard input it reads before it leaves
   */
  record Prepared(List<String> paths, int linesRead, Body body) {
    Prepared(List<String> paths, Body body) {
      this(paths, Invocation.ALL_LINES, body);
    }
  }

  interface Body {
    Output run(Supplier<Workspace> files, Bytes input);
  }

  private interface OnFile {
    Bytes apply(Workspace files, String path) throws IOException;
  }

  private interface Change {
    void apply(Workspace files, String path) throws IOException;
  }

  private interface Filter {
    Bytes apply(Bytes content) throws IOException;
  }

  private Utilities() {}

  static Prepared prepare(String name, List<String> arguments) {
    List<String> rest = new ArrayList<>(arguments);
    return switch (name) {
      case "cat" -> filter(name, paths(rest, 0, "cat [FILE]..."), content -> content);
      case "zcat" -> filter(name, paths(rest, 0, "zcat [FILE]..."), Decompressor.GZIP::unpack);
      case "zstdcat" ->
          filter(name, paths(rest, 0, "zstdcat [FILE]..."), Decompressor.ZSTD::unpack);
      case "head" -> head(rest);
      case "echo" -> {
        String end = flag(rest, "-n") ? "" : "\n";
        if (!rest.isEmpty() && rest.get(0).matches("-[neE]+")) {
          throw new CommandError(
              "`echo "
                  + rest.get(0)
                  + "` differs from shell to shell; write printf, which knows \\n and \\t");
        }
        yield print(Bytes.of(String.join(" ", rest) + end));
      }
      case "printf" -> {
        require(!rest.isEmpty() && !rest.get(0).matches("(?s)-.+"), "printf FORMAT [TEXT]...");
        yield print(Printf.format(rest.remove(0), rest));
      }
      case "ls" -> {
        require(paths(rest, 0, "ls [DIR]").size() <= 1, "ls [DIR]");
        yield each(name, rest.isEmpty() ? List.of(".") : rest, Utilities::list);
      }
      case "mkdir" -> {
        flag(rest, "-p");
        yield change(name, paths(rest, 1, "mkdir [-p] DIR..."), Workspace::makeDirectory);
      }
      case "mv" -> {
        require(paths(rest, 2, "mv FROM TO").size() == 2, "mv FROM TO");
        Change move = (files, from) -> files.move(from, rest.get(1));
        yield new Prepared(rest, change(name, rest.subList(0, 1), move).body());
      }
      case "rm" -> {
        boolean recursive = flag(rest, "-r");
        Change remove = (files, path) -> files.remove(path, recursive);
        yield change(name, paths(rest, 1, "rm [-r] FILE..."), remove);
      }
      default -> throw new IllegalArgumentException(name);
    };
  }

  /** What a command prints when it cannot use a file. */
  static Output failure(String subject, IOException cause) {
    return new Output(Bytes.EMPTY, Bytes.of(subject + ": " + cause.getMessage() + "\n"), 1);
  }

  private static Prepared head(List<String> arguments) {
    String usage = "head -N [FILE]";
    Matcher option = HEAD.matcher(String.join(" ", arguments));
    require(option.lookingAt(), usage);
    int count = Integer.parseInt(option.group(1));
    List<String> files = arguments.subList(arguments.get(0).equals("-n") ? 2 : 1, arguments.size());
    require(paths(files, 0, usage).size() <= 1, usage);
    return new Prepared(files, count, filter("head", files, content -> content.head(count)).body());
  }

  private static Bytes list(Workspace files, String path) throws IOException {
    return Bytes.of(files.list(path).stream().map(n -> n + "\n").collect(Collectors.joining()));
  }

  private static Prepared print(Bytes text) {
    return new Prepared(List.of(), (files, input) -> Output.of(text));
  }

  /** A command that works on the files it names, or else on standard input. */
  private static Prepared filter(String name, List<String> paths, Filter filter) {
    if (!paths.isEmpty()) {
      return each(name, paths, (files, path) -> filter.apply(files.read(path)));
    }
    return new Prepared(
        paths,
        (files, input) -> {
          try {
            return Output.of(filter.apply(input));
          } catch (IOException e) {
            return failure(name, e);
          }
        });
  }

  private static Prepared change(String name, List<String> paths, Change change) {
    return each(
        name,
        paths,
        (files, path) -> {
          change.apply(files, path);
          return Bytes.EMPTY;
        });
  }

  private static Prepared each(String name, List<String> paths, OnFile action) {
    return new Prepared(
        paths,
        (files, input) -> {
          Output all = Output.NONE;
          for (String path : paths) {
            try {
              all = TranscriptShell.bounded(all.then(Output.of(action.apply(files.get(), path))));
            } catch (IOException e) {
              all = all.then(failure(name + ": " + path, e));
            }
          }
          return all;
        });
  }

  private static boolean flag(List<String> arguments, String flag) {
    boolean given = !arguments.isEmpty() && arguments.get(0).equals(flag);
    if (given) {
      arguments.remove(0);
    }
    return given;
  }

  private static List<String> paths(List<String> arguments, int least, String usage) {
    require(arguments.size() >= least, usage);
    require(arguments.stream().noneMatch(argument -> argument.startsWith("-")), usage);
    return arguments;
  }

  private static void require(boolean condition, String usage) {
    if (!condition) {
      throw new CommandError("usage: " + usage);
    }
  }
}
