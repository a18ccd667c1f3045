package dev.hqlbook.tools;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.tools.ToolProvider;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles each Java fence of the embedding chapter, runs it in a JVM of its own, and compares what
 * it prints with the fence that follows.
 */
class EmbeddingChapterTest {
  private static final Path CHAPTER = Path.of("../book/start/embedding.md");
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  @TestFactory
  List<DynamicTest> eachExamplePrintsWhatTheChapterShows(@TempDir Path directory)
      throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    Parser parser = Parser.builder().includeSourceSpans(IncludeSourceSpans.BLOCKS).build();
    parser
        .parse(Files.readString(CHAPTER))
        .accept(
            new AbstractVisitor() {
              @Override
              public void visit(FencedCodeBlock fence) {
                if (fence.getInfo().equals("java")) {
                  String name = "line " + (fence.getSourceSpans().get(0).getLineIndex() + 1);
                  tests.add(dynamicTest(name, () -> verify(fence, directory.resolve(name))));
                }
              }
            });
    assertFalse(tests.isEmpty());
    return tests;
  }

  private static void verify(FencedCodeBlock fence, Path directory) throws Exception {
    String expected = ((FencedCodeBlock) fence.getNext()).getLiteral();
    compile(fence.getLiteral(), Files.createDirectory(directory));
    Path printed = directory.resolve("printed");
    Process java =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                directory + System.getProperty("path.separator") + CLASS_PATH,
                "Example")
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(printed.toFile())
            .start();
    try {
      assertTrue(java.waitFor(2, TimeUnit.MINUTES), "the JVM did not end");
    } finally {
      java.destroyForcibly();
    }
    assertEquals(expected, Files.readString(printed).replace("\r\n", "\n"));
    assertEquals(0, java.exitValue());
  }

  private static void compile(String fence, Path directory) throws IOException {
    // An import of HQL's, in a text block, has no semicolon.
    String anImport = "import .*;";
    String source =
        "import java.util.*; %s class Example { public static void main(String[] a) throws Exception {\n%s\n}}"
            .formatted(
                fence.lines().filter(line -> line.matches(anImport)).collect(joining()),
                fence.lines().filter(line -> !line.matches(anImport)).collect(joining("\n")));
    Path file = Files.writeString(directory.resolve("Example.java"), source);
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, said, said, "-proc:none", "-cp", CLASS_PATH, file.toString());
    assertEquals(0, status, said.toString(StandardCharsets.UTF_8));
  }
}
