package dev.hqlbook.tools;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasModifiers.Predicates.modifier;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.hqlbook.host.Host;
import dev.hqlbook.host.Wait;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The rules of the house, as the contributors' part of the book gives them. */
class ArchitectureTest {
  private static final JavaClasses ALL =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.hqlbook");

  private static final DescribedPredicate<JavaClass> TOOLS =
      resideInAPackage("dev.hqlbook.tools..");
  private static final DescribedPredicate<JavaClass> CONFORMANCE =
      resideInAPackage("dev.hqlbook.conformance..");
  private static final DescribedPredicate<JavaClass> REFERENCE =
      resideInAPackage("dev.hqlbook..").and(not(TOOLS)).and(not(CONFORMANCE));

  private static final Set<String> POLLS =
      Set.of("dev.hqlbook.runtime.Guard.poll()", "dev.hqlbook.runtime.Guard.enterCall()");

  /** The members through which code reaches the process, by their class. */
  private static final Map<String, Set<String>> THE_WORLD =
      Map.of(
          "java.lang.System",
          Set.of("in", "out", "err", "getenv", "exit", "console", "currentTimeMillis", "nanoTime"),
          "java.lang.Thread",
          Set.of("sleep"),
          "java.lang.Runtime",
          Set.of("exit", "halt", "exec", "addShutdownHook"),
          "java.io.FileDescriptor",
          Set.of("in", "out", "err"),
          "java.nio.file.Path",
          Set.of("of", "toFile"),
          "java.nio.file.Paths",
          Set.of("get"),
          "java.nio.file.FileSystems",
          Set.of("getDefault"),
          "java.nio.file.Files",
          Set.of("newOutputStream", "newBufferedWriter", "write", "writeString"));

  @Test
  void modulesDependOnlyDownwards() {
    noClasses().that(REFERENCE).should().dependOnClassesThat(CONFORMANCE.or(TOOLS)).check(ALL);
    noClasses().that(CONFORMANCE).should().dependOnClassesThat(TOOLS).check(ALL);
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("dev.(**)").should().beFreeOfCycles().check(ALL);
  }

  @Test
  void onlyTheInProcessEngineKnowsTheReference() {
    noClasses()
        .that(CONFORMANCE.and(not(resideInAPackage("dev.hqlbook.conformance.engine.memory"))))
        .should()
        .dependOnClassesThat(REFERENCE)
        .check(ALL);
  }

  @Test
  void theInProcessEngineIsReachedOnlyAsAService() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.hqlbook.conformance.engine.memory")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.hqlbook.conformance.engine.memory")
        .check(ALL);
  }

  @Test
  void theReferenceReachesTheWorldOnlyThroughItsHost() {
    DescribedPredicate<JavaClass> realHost =
        describe("the real host", c -> c.getName().matches(".*\\.(System|Process)Host\\b.*"));
    noClasses()
        .that(REFERENCE.and(not(realHost)))
        .should()
        .accessTargetWhere(describe("it is the process's own", ArchitectureTest::reachesTheWorld))
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(File.class)
        .check(ALL);
  }

  @Test
  void theReferenceHasNoMutableStaticField() {
    fields()
        .that()
        .areDeclaredInClassesThat(REFERENCE)
        .and()
        .areStatic()
        .should()
        .beFinal()
        .check(ALL);
  }

  @Test
  void theCheckerKnowsNothingOfInputAndOutput() {
    noClasses()
        .that()
        .resideInAnyPackage(packages("syntax", "types", "tree", "check"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages("io", "format", "sink", "rolling", "host", "library", "eval"))
        .check(ALL);
  }

  @Test
  void theInterpreterKnowsNothingOfThePlanner() {
    noClasses()
        .that()
        .resideInAnyPackage(packages("eval", "library", "builtin", "stream", "io", "format"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages("plan"))
        .check(ALL);
  }

  @Test
  void valuesKnowNothingOfCodecs() {
    noClasses()
        .that()
        .resideInAnyPackage(packages("value", "stream"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages("io", "format", "sink", "library", "check", "eval"))
        .check(ALL);
  }

  @Test
  void theInterpreterWaitsInOnePlace() {
    noClasses()
        .that(REFERENCE.and(not(JavaClass.Predicates.assignableTo(Host.class))))
        .and()
        .doNotHaveFullyQualifiedName("dev.hqlbook.io.feed.Waiter")
        .should()
        .callMethod(Host.class, "await", Wait.class)
        .check(ALL);
  }

  @Test
  void callsAndLoopsPollTheCheckpoint() {
    for (String name : List.of("eval.FunctionCode", "eval.Generator", "stream.Flow")) {
      assertTrue(
          ALL.stream()
              .filter(c -> c.getName().matches(Pattern.quote("dev.hqlbook." + name) + "(\\$.*)?"))
              .flatMap(c -> c.getMethodCallsFromSelf().stream())
              .anyMatch(call -> POLLS.contains(call.getTarget().getFullName())),
          name);
    }
  }

  @Test
  void theApiMentionsNoInternalType() {
    DescribedPredicate<JavaClass> api =
        resideInAnyPackage("dev.hqlbook", "dev.hqlbook.host", "dev.hqlbook.rolling");
    List<String> leaks = new ArrayList<>();
    for (JavaClass type : ALL.that(api.and(modifier(JavaModifier.PUBLIC)))) {
      for (JavaMember member : type.getMembers()) {
        if (member.getModifiers().contains(JavaModifier.PUBLIC)) {
          member.getAllInvolvedRawTypes().stream()
              .filter(REFERENCE.and(not(api)))
              .forEach(used -> leaks.add(member.getFullName() + " mentions " + used.getName()));
        }
      }
    }
    assertEquals(List.of(), leaks);
  }

  @Test
  void noPackageHasMoreThanThirtyFiles() {
    Map<String, Long> sizes =
        ALL.stream()
            .filter(c -> c.isTopLevelClass() && !c.getSimpleName().equals("package-info"))
            .collect(Collectors.groupingBy(JavaClass::getPackageName, Collectors.counting()));
    sizes.values().removeIf(size -> size <= 30);
    assertEquals(Map.of(), sizes);
  }

  private static String[] packages(String... names) {
    return Stream.of(names).map(name -> "dev.hqlbook." + name + "..").toArray(String[]::new);
  }

  private static boolean reachesTheWorld(JavaAccess<?> access) {
    String owner = access.getTargetOwner().getName();
    String member = access.getTarget().getName();
    boolean wallClock =
        owner.startsWith("java.time.") && (member.equals("now") || member.startsWith("system"));
    return wallClock || THE_WORLD.getOrDefault(owner, Set.of()).contains(member);
  }
}
