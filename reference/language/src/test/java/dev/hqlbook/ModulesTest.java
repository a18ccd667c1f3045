package dev.hqlbook;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.hqlbook.host.MemoryHost;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModulesTest {
  private static final int MODULES = 200;
  private static final long MODULUS = 1_000_003;

  /** An import, and a call through it. {@code #} is the module's number, and {@code @} an Int. */
  private record Form(String statement, String call) {}

  private static final List<Form> FORMS =
      List.of(
          new Form("import p.m#", "m#.add(R#(@))"),
          new Form("import p.m#", "R#(@).add()"),
          new Form("import p.m# as q#", "(R#(@) | q#.add)"),
          new Form("import p.m# as q#", "(q#.value + @)"),
          new Form("from p.m# import add as add#", "([R#(@)] | map(add#) | sum)"),
          new Form("from p.m# import R#.add", "R#(@).add()"),
          new Form("from p.m# import R#.* as R#.*_up", "R#(@).add_up()"),
          new Form("from p.m# import * as m#_* except add", "(m#_value + @)"));

  /** Every module declares the same names, so a call that reaches the wrong one changes the sum. */
  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void eachFormOfImportReachesItsOwnModule(long seed) {
    Random random = new Random(seed);
    MemoryHost.Builder files = MemoryHost.builder();
    List<Long> values = new ArrayList<>();
    for (int i = 0; i < MODULES; i++) {
      StringBuilder text = new StringBuilder("module p.m%1$d for R%1$d\n".formatted(i));
      StringBuilder sum = new StringBuilder("own");
      long value = i;
      for (int uses = Math.min(i, 3); uses > 0; uses--) {
        int other = uses == 1 ? i - 1 : random.nextInt(i);
        int argument = random.nextInt(100);
        Form form = FORMS.get(random.nextInt(FORMS.size()));
        text.append(form.statement().replace("#", "" + other)).append('\n');
        sum.append(" + ");
        sum.append(form.call().replace("#", "" + other).replace("@", "" + argument));
        value += values.get(other) + argument;
      }
      values.add(value % MODULUS);
      text.append(
          """
          type R%1$d { n : Int }
          private own = %1$d
          value = (%2$s) %% %3$d
          fn add(self) : Int = value + self.n
          """
              .formatted(i, sum, MODULUS));
      files.file("p/m" + i + (random.nextBoolean() ? ".hql" : "/mod.hql"), text.toString());
    }
    Program program =
        Program.builder("from p.m" + (MODULES - 1) + " import value\nvalue")
            .modulesFrom(files.build())
            .compile();
    assertEquals(values.get(MODULES - 1), program.run().value());
  }

  @Test
  void aRunThatOverlapsAnotherHasTheModulesThatWereCompiled() throws IOException {
    MemoryHost host = MemoryHost.builder().file("rate.hql", "module rate\ncents = 7\n").build();
    Program program = Program.builder("import rate\n[rate.cents]").modulesFrom(host).compile();
    Files.delete(host.workingDirectory().resolve("rate.hql"));
    List<Object> seen = new ArrayList<>();
    program.forEach(host, Map.of(), outer -> seen.add(program.run().value()));
    assertEquals(List.of(List.of(7L)), seen);
  }

  @Test
  void aProgramWithNoHostForModulesFindsNone() {
    HqlException refusal = assertThrows(HqlException.class, () -> Hql.compile("import rate"));
    assertEquals("there is no module `rate`", refusal.diagnostics().get(0).message());
  }

  @Test
  void aSessionImportsAModuleOnceItHasBeenMended() throws IOException {
    MemoryHost host = MemoryHost.builder().file("rate.hql", "module rate\ncents =\n").build();
    Session session = new Session(host, Settings.PLAIN);
    assertFalse(session.run("first", "import rate"));
    Files.writeString(host.workingDirectory().resolve("rate.hql"), "module rate\ncents = 7\n");
    session.run("second", "import rate");
    session.run("third", "rate.cents");
    assertEquals("7\n", host.output());
  }
}
