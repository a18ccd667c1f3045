import dev.hqlbook.library.NameIndex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;

/** A step of the build: compiles the text of {@link NameIndex} into a class. */
final class CompileNameIndex {
  private CompileNameIndex() {}

  /** Takes the source file to write, and the folder to compile it into. */
  public static void main(String[] arguments) throws IOException {
    String text = NameIndex.text().replace("\\", "\\\\").replace("\n", "\\n");
    Files.writeString(
        Path.of(arguments[0]),
        "package dev.hqlbook.library; final class BuiltNames { static final String TEXT = \"%s\"; }"
            .formatted(text));
    String[] options = {"--release", "17", "-proc:none", "-d", arguments[1], arguments[0]};
    System.exit(ToolProvider.getSystemJavaCompiler().run(null, null, null, options));
  }
}
