package dev.hqlbook.tools.bench;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;

/**
 * The {@code tools/bench} command. Tables go to standard output, and progress to standard error.
 */
public final class BenchMain {
  private static final String HELP =
      """
      Times hql and hql-book beside each installed peer, and prints Markdown tables.

      Usage: tools/bench [OPTION]... [WORKLOAD]...

      Workloads (default: all):
        filter re-encode group group-csv group-parquet sort csv to-parquet join
        folder log rule start-up examples port shell site

      Options:
        --size SIZE    small, usual or large; may repeat (default: usual and large)
        --skip PEER    leave out a peer, named as in the tables; may repeat
        --seconds N    repeat each tool's run until it has had this long (default: 5)
        --data DIR     where inputs are made and kept (default: tools/target/bench)

      It needs GNU time. It looks on PATH for jaq, jq, mlr, duckdb, cram and mdbook.
      The exit status is 1 if a tool fails or the answers differ, and 2 for bad usage.
      """;

  private static final Options OPTIONS =
      new Options()
          .addOption(null, "size", true, "")
          .addOption(null, "skip", true, "")
          .addOption(null, "seconds", true, "")
          .addOption(null, "data", true, "")
          .addOption("h", "help", false, "");

  private BenchMain() {}

  /** The launcher gives the {@code tools} folder as the property {@code hql.tools}. */
  public static void main(String[] arguments) throws InterruptedException {
    try {
      CommandLine line = new DefaultParser().parse(OPTIONS, arguments);
      System.out.print(line.hasOption("help") ? HELP : measure(line));
    } catch (ParseException | NumberFormatException e) {
      System.err.println("bench: " + e.getMessage() + "; see `tools/bench --help`");
      System.exit(2);
    } catch (IOException e) {
      System.err.println("bench: " + e.getMessage());
      System.exit(1);
    }
  }

  private static String measure(CommandLine line)
      throws ParseException, IOException, InterruptedException {
    Path tools = Path.of(System.getProperty("hql.tools"));
    Path bin = tools.resolve("bin");
    Path data = Path.of(line.getOptionValue("data", tools + "/target/bench")).toAbsolutePath();
    List<String> names = line.getArgList();
    List<String> sizes = values(line, "size", "usual", "large");
    requireAmong(sizes, Stream.of(Size.values()).map(Size::word));
    requireAmong(names, Workload.all(bin, data, Size.USUAL).stream().map(Workload::name));
    double seconds = Double.parseDouble(line.getOptionValue("seconds", "5"));
    Race race = new Race(data.resolve("run"), seconds, System.err);

    Tables tables = new Tables();
    for (Size size : Size.values()) {
      for (Workload workload : Workload.all(bin, data, size)) {
        if (sizes.contains(size.word()) && (names.isEmpty() || names.contains(workload.name()))) {
          System.err.println(workload.name() + ", " + workload.amount());
          for (BenchInput input : workload.inputs()) {
            input.prepare();
          }
          tables.add(workload, race.run(contenders(workload, values(line, "skip"))));
        }
      }
    }
    return (tables.results() + "\n" + tables.peers()).strip() + "\n";
  }

  private static List<Contender> contenders(Workload workload, List<String> skipped) {
    List<Contender> all = new ArrayList<>(List.of(workload.ours()));
    Stream.concat(Stream.of(workload.against()), workload.others().stream())
        .filter(peer -> !skipped.contains(peer.name()) && isInstalled(peer.command().get(0)))
        .forEach(all::add);
    return all;
  }

  private static boolean isInstalled(String program) {
    return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
        .anyMatch(folder -> Files.isExecutable(Path.of(folder).resolve(program)));
  }

  private static List<String> values(CommandLine line, String option, String... otherwise) {
    return List.of(line.hasOption(option) ? line.getOptionValues(option) : otherwise);
  }

  private static void requireAmong(List<String> given, Stream<String> known) throws ParseException {
    List<String> choices = known.toList();
    for (String word : given) {
      if (!choices.contains(word)) {
        throw new ParseException("`" + word + "` is none of " + String.join(", ", choices));
      }
    }
  }
}
