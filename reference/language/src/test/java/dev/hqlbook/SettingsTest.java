package dev.hqlbook;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.host.MemoryHost;
import org.junit.jupiter.api.Test;

class SettingsTest {
  private static MemoryHost after(String program, Settings.Builder settings) {
    MemoryHost host = MemoryHost.builder().input("{\"pier\": 2, \"berth\": 7}").build();
    assertTrue(new Session(host, settings.build()).run("test", program), host::errors);
    return host;
  }

  @Test
  void keepOrderPrintsKeysAsTheyWereRead() {
    String copy = "source(stdin, Json) | sink(stdout, Json)";
    assertEquals("{\"berth\":7,\"pier\":2}\n", after(copy, Settings.builder()).output());
    assertEquals(
        "{\"pier\":2,\"berth\":7}\n", after(copy, Settings.builder().keepOrder()).output());
  }

  @Test
  void errorsOnlyHidesWarnings() {
    String suspect = "fn halfOf(n: Int) : Int = n / 2\nhalfOf(8)";
    assertTrue(after(suspect, Settings.builder()).errors().startsWith("check warning["));
    MemoryHost quiet = after(suspect, Settings.builder().errorsOnly());
    assertEquals("", quiet.errors());
    assertEquals("4\n", quiet.output());
  }
}
