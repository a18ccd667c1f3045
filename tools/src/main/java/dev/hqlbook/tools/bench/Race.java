package dev.hqlbook.tools.bench;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Times contenders in turn, round after round, so that a change in the machine's load meets them
 * all. The first round checks that they give one answer.
 */
final class Race {
  private static final int MOST_RUNS = 21;

  private final Path folder;
  private final double secondsEach;
  private final PrintStream progress;

  /**
   * @param folder where commands run; it is emptied before each
   * @param secondsEach a contender that has had this much time gets no more runs
   */
  Race(Path folder, double secondsEach, PrintStream progress) {
    this.folder = folder;
    this.secondsEach = secondsEach;
    this.progress = progress;
  }

  /** The timings by contender's name. It throws if one fails, or disagrees with the first. */
  Map<String, Timing> run(List<Contender> contenders) throws IOException, InterruptedException {
    Map<String, Timing> timings = new LinkedHashMap<>();
    String expected = null;
    for (Contender contender : contenders) {
      Timing timing = new Timing();
      timings.put(contender.name(), timing);
      time(contender, timing);
      String answer = answerOf(contender);
      progress.println(
          "  " + contender.name() + ": " + Figures.seconds(timing.seconds()) + ", " + answer);
      if (expected != null && !expected.equals(answer)) {
        String first = contenders.get(0).name();
        throw fault(contender, "it gives " + answer + ", but " + first + " gives " + expected);
      }
      expected = answer;
    }
    for (int round = 1; round < MOST_RUNS; round++) {
      for (Contender contender : contenders) {
        Timing timing = timings.get(contender.name());
        if (timing != null && timing.totalSeconds() < secondsEach) {
          time(contender, timing);
        }
      }
    }
    empty();
    return timings;
  }

  private void time(Contender contender, Timing timing) throws IOException, InterruptedException {
    empty();
    // Java cannot ask for a child's peak memory. GNU time can, and gives it in KiB.
    List<String> command = new ArrayList<>(List.of("time", "--format=%M", "--output=peak"));
    command.addAll(contender.command());
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(folder.resolve(Contender.STDOUT).toFile())
            .redirectError(folder.resolve("stderr").toFile());
    long start = System.nanoTime();
    Process process = builder.start();
    process.getOutputStream().close();
    int status = process.waitFor();
    double seconds = (System.nanoTime() - start) / 1e9;
    if (status != 0) {
      throw fault(contender, "its exit status is " + status);
    }
    timing.add(seconds, 1024 * Long.parseLong(Files.readString(folder.resolve("peak")).strip()));
  }

  private String answerOf(Contender contender) throws IOException {
    try {
      return contender.answer().in(folder);
    } catch (IOException e) {
      throw fault(contender, e.toString());
    }
  }

  private IOException fault(Contender contender, String reason) {
    return new IOException(contender.name() + ": " + reason + "; its output is in " + folder);
  }

  private void empty() throws IOException {
    Files.createDirectories(folder);
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path path : all.skip(1).sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
