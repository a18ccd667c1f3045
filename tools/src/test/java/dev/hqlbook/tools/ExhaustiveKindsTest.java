package dev.hqlbook.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.sun.source.tree.CaseTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.Value.ValueKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A new kind of value must not compile until every dispatch on kinds handles it. */
class ExhaustiveKindsTest {
  private static final List<String> SCALARS =
      Stream.of(Scalar.class.getPermittedSubclasses()).map(Class::getSimpleName).toList();

  private static final List<List<String>> KINDS =
      List.of(
          Stream.of(ValueKind.values()).map(Enum::name).toList(),
          Stream.of(Scalar.Kind.values()).map(Enum::name).toList());

  @Test
  void everyDispatchIsExhaustive() throws IOException {
    // That one rightly answers no for any other kind, and is too hot for a switch.
    assertEquals(
        List.of("Order.java: isNumber tests three scalar classes"),
        faultsUnder(Path.of("../reference")));
  }

  @Test
  void eachFaultIsFound(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("A.java"),
        """
        class A {
          int a(Value v) { return switch (v.kind()) { case SCALAR -> 1; default -> 0; }; }
          void b(Scalar s) { switch (s.scalarKind()) { case INT -> a(s); } }
          boolean c(Value v) {
            return v instanceof IntValue i || v instanceof BoolValue || v instanceof StringValue;
          }
        }
        """);
    assertEquals(
        List.of(
            "A.java: a has a default",
            "A.java: b has a switch statement, which may leave kinds out",
            "A.java: c tests three scalar classes"),
        faultsUnder(folder));
  }

  private static List<String> faultsUnder(Path root) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    List<String> faults = new ArrayList<>();
    try (var files = compiler.getStandardFileManager(null, null, null);
        var paths = Files.walk(root)) {
      var sources =
          files.getJavaFileObjectsFromPaths(
              paths
                  .filter(path -> path.toString().endsWith(".java"))
                  .filter(path -> !path.toString().matches(".*/(src/test|target)/.*"))
                  .toList());
      var task = (JavacTask) compiler.getTask(null, files, null, null, null, sources);
      for (CompilationUnitTree unit : task.parse()) {
        Path file = Path.of(unit.getSourceFile().getName()).getFileName();
        unit.accept(new Dispatches(file, faults), "a field");
      }
    }
    return faults;
  }

  /** Scans one file. The argument of each visit is the name of the method around it. */
  private static final class Dispatches extends TreeScanner<Void, String> {
    private final Path file;
    private final List<String> faults;
    private final Set<String> tested = new HashSet<>();

    Dispatches(Path file, List<String> faults) {
      this.file = file;
      this.faults = faults;
    }

    @Override
    public Void visitMethod(MethodTree tree, String outer) {
      tested.clear();
      return super.visitMethod(tree, tree.getName().toString());
    }

    @Override
    public Void visitInstanceOf(InstanceOfTree tree, String method) {
      String type = tree.getType().toString();
      if (SCALARS.contains(type) && tested.add(type) && tested.size() == 3) {
        faults.add(file + ": " + method + " tests three scalar classes");
      }
      return super.visitInstanceOf(tree, method);
    }

    @Override
    public Void visitSwitch(SwitchTree tree, String method) {
      if (isOverKinds(tree.getExpression().toString(), tree.getCases())) {
        faults.add(file + ": " + method + " has a switch statement, which may leave kinds out");
      }
      return super.visitSwitch(tree, method);
    }

    @Override
    public Void visitSwitchExpression(SwitchExpressionTree tree, String method) {
      if (isOverKinds(tree.getExpression().toString(), tree.getCases())
          && tree.getCases().stream().anyMatch(each -> each.getExpressions().isEmpty())) {
        faults.add(file + ": " + method + " has a default");
      }
      return super.visitSwitchExpression(tree, method);
    }

    /** Judged by spelling, as the sources are parsed but not compiled. */
    private static boolean isOverKinds(String selector, List<? extends CaseTree> cases) {
      List<String> labels =
          cases.stream()
              .flatMap(each -> each.getExpressions().stream())
              .map(Object::toString)
              .toList();
      return selector.matches("(?s).*[kK]ind.*")
          && KINDS.stream().anyMatch(kinds -> kinds.containsAll(labels));
    }
  }
}
