package dev.hqlbook.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** A local Spark is not open to the network. */
class LoopbackTest {
  /** 127.0.0.1 as the kernel prints it, alone or at the end of an IPv6 address. */
  private static final String LOOPBACK = "0100007F";

  private static final String LISTENING = "0A";

  @Test
  @EnabledOnOs(OS.LINUX)
  void itListensOnLoopbackOnlyAndHasNoWebUi() throws IOException {
    assertTrue(LocalRun.CLUSTER.context().sc().uiWebUrl().isEmpty());

    Set<String> own = openFiles();
    Set<String> addresses = new HashSet<>();
    for (Path table : List.of(Path.of("/proc/self/net/tcp"), Path.of("/proc/self/net/tcp6"))) {
      for (String line : Files.exists(table) ? Files.readAllLines(table) : List.<String>of()) {
        String[] columns = line.strip().split(" +", -1);
        if (columns[3].equals(LISTENING) && own.contains("socket:[" + columns[9] + "]")) {
          addresses.add(columns[1].replaceAll("^0{16}FFFF0000|:.*", ""));
        }
      }
    }
    assertEquals(Set.of(LOOPBACK), addresses);
  }

  private static Set<String> openFiles() throws IOException {
    Set<String> names = new HashSet<>();
    try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
      for (Path descriptor : descriptors.toList()) {
        try {
          names.add(Files.readSymbolicLink(descriptor).toString());
        } catch (NoSuchFileException closedMeanwhile) {
          // It was no listener.
        }
      }
    }
    return names;
  }
}
