package dev.hqlbook.conformance.book;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hqlbook.conformance.dialect.Dialect;
import dev.hqlbook.conformance.dialect.StatedOutput;
import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.transcript.ShellCommand;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/**
 * A checksum of what an example runs, reads and expects, but not of its position ({@code
 * book/harness/examples.md}).
 */
final class Fingerprint {
  // Two polynomials make 64 bits, without the start-up time of a cryptographic digest.
  private final CRC32 high = new CRC32();
  private final CRC32C low = new CRC32C();

  /** The texts that name the shared folder. */
  private final StringBuilder mentions = new StringBuilder();

  private Fingerprint() {}

  /**
   * Computes the fingerprint. Baselines and reports store it, so a change to what it covers needs a
   * new version of both.
   */
  static String of(Example example, Map<String, Bytes> sharedFiles, Dialect dialect) {
    Fingerprint sum = new Fingerprint();
    sum.add(Objects.requireNonNullElse(example.skip(), ""));
    sum.add(new TreeSet<>(example.needs()));
    sum.add(example.steps().size());
    for (Step step : example.steps()) {
      sum.add(step);
    }
    Map<String, Bytes> files = new TreeMap<>();
    for (InputFile input : example.inputs()) {
      files.put(input.path(), input.content());
    }
    sum.addFiles(files);
    sum.addFiles(sum.named(sharedFiles));
    example.setup().forEach(sum::add);
    sum.addFixtures(example, dialect.fixtures().files());
    return HexFormat.of().toHexDigits(sum.high.getValue() << 32 | sum.low.getValue());
  }

  /** The shared files that the example names, or all if it names them by folder or pattern. */
  private Map<String, Bytes> named(Map<String, Bytes> sharedFiles) {
    Map<String, Bytes> named = new TreeMap<>();
    String rest = mentions.toString();
    if (!rest.isEmpty()) {
      for (Map.Entry<String, Bytes> file : sharedFiles.entrySet()) {
        if (mentions.indexOf(file.getKey()) >= 0) {
          named.put(file.getKey(), file.getValue());
          rest = rest.replace(file.getKey(), "");
        }
      }
    }
    return rest.contains(Book.SHARED) ? sharedFiles : named;
  }

  /** Adds the fixtures whose name, or that of whose top folder, is in a command. */
  private void addFixtures(Example example, Map<String, Bytes> fixtures) {
    if (!fixtures.isEmpty()) {
      String commands =
          Stream.concat(example.setup().stream(), example.steps().stream())
              .flatMap(step -> step.pipeline().commands().stream())
              .map(command -> command.arguments() + " " + command.from())
              .collect(Collectors.joining());
      Map<String, Bytes> named = new TreeMap<>(fixtures);
      named.keySet().removeIf(path -> !commands.contains(path.split("/", 2)[0]));
      addFiles(named);
    }
  }

  private void add(Step step) {
    add(step.pipeline().commands().size());
    for (ShellCommand command : step.pipeline().commands()) {
      add(command.name());
      add(command.arguments());
      add(command.environment().size());
      for (Map.Entry<String, String> variable : new TreeMap<>(command.environment()).entrySet()) {
        add(List.of(variable.getKey(), variable.getValue()));
      }
      add(Objects.requireNonNullElse(command.from(), ""));
      add(Objects.requireNonNullElse(command.to(), ""));
      add(command.append() ? 1 : 0);
    }
    add(step.pipeline().input().text());
    add(step.pipeline().background() ? 1 : 0);
    add(step.expected().output().stdout().toArray());
    add(step.expected().output().stderr().toArray());
    add(step.expected().output().status());
    StatedOutput stated = step.expected().stated();
    new TreeSet<>(stated.stdout().wildcards().keySet()).forEach(line -> add(line));
    new TreeSet<>(stated.stderr().wildcards().keySet()).forEach(line -> add(-1 - line));
    if (stated.merged()) {
      add("merged");
    }
  }

  private void addFiles(Map<String, Bytes> files) {
    add(files.size());
    for (Map.Entry<String, Bytes> file : files.entrySet()) {
      add(file.getKey().getBytes(UTF_8));
      add(file.getValue().toArray());
      mention(file.getValue().text());
    }
  }

  private void add(Collection<String> texts) {
    add(texts.size());
    for (String text : texts) {
      add(text);
    }
  }

  private void add(String text) {
    add(text.getBytes(UTF_8));
    mention(text);
  }

  private void add(byte[] bytes) {
    add(bytes.length);
    high.update(bytes);
    low.update(bytes);
  }

  private void add(int number) {
    byte[] bytes = {
      (byte) (number >> 24), (byte) (number >> 16), (byte) (number >> 8), (byte) number
    };
    high.update(bytes);
    low.update(bytes);
  }

  private void mention(String text) {
    if (text.contains(Book.SHARED)) {
      mentions.append(text).append('\n');
    }
  }
}
