package dev.hqlbook.tools.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs each recipe of the cookbook with the jq or Miller command in the place of its last {@code
 * hql q}. That must print what the book states, which the book's own run holds {@code hql} to.
 */
@EnabledOnOs(OS.LINUX)
class CookbookIT {
  private static final Pattern FENCE = Pattern.compile("(?ms)^```([^\n]+)\n(.*?)^```$");

  @TempDir Path directory;
  private String cookbook;

  @TestFactory
  Stream<DynamicTest> eachPeerPrintsWhatTheBookStates() throws IOException {
    cookbook = Files.readString(Path.of("../book/cli/cookbook.md"));
    return Arrays.stream(cookbook.split("\n## ")).skip(1).flatMap(this::testsOf);
  }

  private Stream<DynamicTest> testsOf(String recipe) {
    String title = recipe.lines().findFirst().orElseThrow();
    List<String> transcript = linesOf(recipe, "console");
    List<String> peers = linesOf(recipe, "sh");
    assertFalse(transcript.isEmpty() || peers.isEmpty(), title);
    return peers.stream()
        .map(peer -> dynamicTest(title + ": " + toolOf(peer), () -> compare(transcript, peer)));
  }

  private void compare(List<String> transcript, String peer) throws Exception {
    Path folder = Files.createTempDirectory(directory, "recipe");
    ShellFixture shell = new ShellFixture(folder).firstOnPath(Path.of("bin")).with("PEER", peer);
    String tool = toolOf(peer);
    shell.assumeInstalled(tool);
    for (MatchResult fence : FENCE.matcher(cookbook).results().toList()) {
      String[] info = fence.group(1).split(" file=", 2);
      if (info.length == 2) {
        Files.writeString(folder.resolve(info[1]), fence.group(2));
      }
    }
    List<String> expected = transcript.stream().filter(line -> !line.startsWith("$ ")).toList();
    String printed = shell.output(script(transcript, expected.size()));
    assertEquals(comparable(String.join("\n", expected)), comparable(printed));
  }

  /** The transcript's commands. A live peer is stopped once it has printed enough lines. */
  private static String script(List<String> transcript, int lines) {
    List<String> commands = new ArrayList<>();
    int last = -1;
    for (String line : transcript) {
      if (line.startsWith("$ ")) {
        last = line.startsWith("$ hql q") ? commands.size() : last;
        commands.add(line.substring(2));
      }
    }
    if (!commands.get(last).endsWith("&")) {
      commands.set(last, "sh -c \"$PEER\"");
      return String.join("\n", commands);
    }
    commands.set(last, ": > live; setsid timeout 60 sh -c \"$PEER\" > live &");
    commands.add("until [ $(wc -l < live) -ge " + lines + " ]; do kill -0 $!; sleep 0.05; done");
    commands.add("kill $!; cat live");
    return String.join("\n", commands);
  }

  /** Miller puts spaces in JSON, and each tool words its errors. */
  private static String comparable(String output) {
    return output
        .strip()
        .replaceAll("\": ", "\":")
        .replaceAll(", \"", ",\"")
        .replaceAll("\"why\":\".+\"", "\"why\":…");
  }

  private static List<String> linesOf(String recipe, String language) {
    return FENCE
        .matcher(recipe)
        .results()
        .filter(fence -> fence.group(1).equals(language))
        .flatMap(fence -> fence.group(2).lines())
        .toList();
  }

  private static String toolOf(String peer) {
    return peer.startsWith("mlr") ? "mlr" : "jq";
  }
}
