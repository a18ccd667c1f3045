package dev.hqlbook.format.catalog;

import static dev.hqlbook.format.catalog.Codecs.input;
import static dev.hqlbook.format.catalog.Codecs.outcome;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.compression.Compression;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(names = {"GZIP", "ZSTD"})
class CompressionTest {
  private final Compression method;

  CompressionTest(Compression method) {
    this.method = method;
  }

  private byte[] members(String... texts) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    for (String text : texts) {
      try (OutputStream packed = method.compress(file)) {
        packed.write(text.getBytes(UTF_8));
        packed.flush();
      }
    }
    return file.toByteArray();
  }

  private List<String> read(byte[] bytes) {
    return outcome(Formats.JSON, input(bytes).compressed(method));
  }

  @Test
  void everyMemberIsReadHoweverTheBytesArrive() throws IOException {
    byte[] bytes = members("1\n", "", "2\n");
    FormatInput slow =
        FormatInput.of("in", Codecs.trickle(bytes, new Random(1))).compressed(method);
    assertEquals(List.of("1", "2"), read(bytes));
    assertEquals(List.of("1", "2"), outcome(Formats.JSON, slow));
    assertEquals(List.of(), read(members("")));
  }

  @Test
  void noBytesAreCutShort() {
    String outcome = read(new byte[0]).get(0);
    assertTrue(outcome.startsWith("in: not " + method.label() + " data: it is cut short"), outcome);
  }

  @Test
  void onlyGzipMayBePaddedWithZeros() throws IOException {
    byte[] padded = Arrays.copyOf(members("1\n"), 200_000);
    String damaged = "in: not " + method.label() + " data: it is damaged, or was never compressed";
    assertEquals(method == Compression.GZIP ? List.of("1") : List.of("1", damaged), read(padded));
    assertEquals(List.of(damaged), read(new byte[100]));
    padded[100_000] = 'x';
    assertEquals(List.of("1", damaged), read(padded));
  }

  @Test
  void aFileCutAnywhereWithinAMemberFails() throws IOException {
    byte[] bytes = members("1\n", "2\n");
    for (int length = 1; length < bytes.length; length++) {
      List<String> seen = read(Arrays.copyOf(bytes, length));
      String cutShort = "in: not " + method.label() + " data: it is cut short";
      assertEquals(length == members("1\n").length ? "1" : cutShort, seen.get(seen.size() - 1));
    }
  }

  @Test
  void aChangedChecksumAndTrailingTextFail() throws IOException {
    byte[] bytes = members("1\n");
    byte[] longer = Arrays.copyOf(bytes, bytes.length + 20);
    Arrays.fill(longer, bytes.length, longer.length, (byte) 'x');
    bytes[bytes.length - 1]++;
    for (byte[] damaged : List.of(bytes, longer)) {
      assertTrue(read(damaged).toString().contains("it is damaged"), read(damaged).toString());
    }
  }

  @Test
  void theUsualProgramAgreesBothWays(@TempDir Path folder) throws Exception {
    Path ours = Files.write(folder.resolve("ours"), members("1\n", "2\n".repeat(100_000)));
    run("-t", ours);
    assertEquals("1\n" + "2\n".repeat(100_000), new String(run("-dc", ours), UTF_8));
    assertEquals(List.of("3"), read(run("-c", Files.writeString(folder.resolve("plain"), "3\n"))));
  }

  private byte[] run(String option, Path file) throws Exception {
    Process process;
    try {
      process = new ProcessBuilder(method.label(), option).redirectInput(file.toFile()).start();
    } catch (IOException e) {
      return abort(method.label() + " is not installed");
    }
    byte[] output = process.getInputStream().readAllBytes();
    assertEquals(0, process.waitFor());
    return output;
  }
}
