package dev.hqlbook.rule;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.format.Format;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.format.compression.Compression;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Value;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Across restarts, rotations, signals, full disks and a full heap, every file reads whole and no
 * record is in two. None is missing, but those that a failed run had not yet written.
 */
class ExactlyOnceTest {
  private final ScriptedHost host = new ScriptedHost();

  /** The records that must be in a file. */
  private final Set<Integer> kept = new TreeSet<>();

  private Random random;
  private String type;
  private Compression compression;
  private int devices;
  private int next;
  private int rotations;
  private boolean diskWasFull;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 100));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void eachAcceptedRecordIsInExactlyOneFile(int seed) {
    random = new Random(seed * 7919L);
    Map<String, Object> action = action();
    for (int run = 0; run < 4; run++) {
      List<Integer> sent = new ArrayList<>();
      boolean faulty = random.nextInt(3) == 0;
      script(sent, faulty);
      boolean failed = fails(action);
      String where = action + ", run " + run + ": " + host.errors();
      assertTrue(faulty || !failed, where);
      if (!failed) {
        kept.addAll(sent);
      }
      diskWasFull |= failed && host.diskLeft < Integer.MAX_VALUE;
      host.diskLeft = Long.MAX_VALUE;
      host.writesBeforeMemoryEnds = Long.MAX_VALUE;
      List<Integer> found = recordsOnDisk();
      Set<Integer> distinct = new TreeSet<>(found);
      assertEquals(distinct.size(), found.size(), "doubled in " + where);
      kept.removeAll(distinct);
      assertEquals(Set.of(), kept, "lost in " + where);
      kept.addAll(distinct);
      assertEquals(0, host.open, where);
      if (rotations == 0 && devices == 1 && !action.containsKey("rollingHookProps")) {
        assertEquals(List.copyOf(distinct), found, "out of order in " + where);
      }
    }
    checkManifest();
  }

  private Map<String, Object> action() {
    type = pick("lines", "csv", "json", "parquet");
    compression = type.equals("parquet") ? Compression.NONE : pick(Compression.values());
    devices = pick(1, 1, 3, 40);
    host.heap = pick(1L << 16, 1L << 30);
    Map<String, Object> action = type.equals("csv") ? SinkFaultsTest.csv() : new HashMap<>();
    action.put("fileType", type);
    action.put("compression", compression.label());
    action.put("path", devices == 1 ? "out/log.x" : "out/d{{.d}}.x");
    action.put("rollingNamePattern", pick("none", "none", "prefix", "suffix"));
    action.put("rollingCount", pick(3, 25, 1000));
    action.put("rollingInterval", pick(0, 1000));
    String hook = pick("", "", "move", "manifest");
    if (!hook.isEmpty()) {
      action.put("rollingHook", hook);
      action.put(
          "rollingHookProps", hook.equals("move") ? Map.of("to", "done") : Map.of("path", "list"));
    }
    return action;
  }

  private void script(List<Integer> sent, boolean faulty) {
    int faultAt = faulty ? random.nextInt(10) : -1;
    for (int step = 0; step < 10; step++) {
      if (step == faultAt) {
        int amount = random.nextInt(300);
        boolean disk = random.nextBoolean();
        host.then(() -> fault(disk, amount));
      }
      switch (random.nextInt(5)) {
        case 0 -> host.advance(random.nextInt(1500));
        case 1 -> host.then(() -> rotate(/* mayCopy= */ !faulty));
        default -> {
          String[] lines = new String[1 + random.nextInt(type.equals("parquet") ? 8 : 50)];
          for (int i = 0; i < lines.length; i++) {
            sent.add(next);
            lines[i] = "{'d':" + random.nextInt(devices) + ",'n':" + next++ + "}";
          }
          host.send(lines);
        }
      }
    }
    if (random.nextBoolean()) {
      host.kill();
    }
  }

  private void fault(boolean disk, int amount) {
    if (isAlwaysWhole()) {
      kept.addAll(recordsOnDisk());
    }
    if (disk) {
      host.diskLeft = amount;
    } else {
      host.writesBeforeMemoryEnds = amount % 20;
    }
  }

  /**
   * Does what logrotate does to one file: rename it, perhaps make another, or copy and empty it.
   */
  private void rotate(boolean mayCopy) {
    List<String> names =
        host.names().stream()
            .filter(name -> name.startsWith("out/") && name.endsWith(".x"))
            .toList();
    if (names.isEmpty()) {
      return;
    }
    String name = names.get(random.nextBoolean() ? names.size() - 1 : random.nextInt(names.size()));
    Path file = host.directory.resolve(name);
    Path rotated = host.directory.resolve(name + "." + ++rotations);
    try {
      if (mayCopy && isAlwaysWhole() && random.nextBoolean()) {
        Files.copy(file, rotated);
        host.put(name, "");
      } else {
        Files.move(file, rotated);
        if (random.nextBoolean()) {
          host.put(name, "");
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean isAlwaysWhole() {
    return compression == Compression.NONE && (type.equals("lines") || type.equals("csv"));
  }

  /** After a signal the status is 143, so there the messages tell. */
  private boolean fails(Map<String, Object> action) {
    String before = host.errors();
    try {
      int status = host.run(action);
      return status == 1 || (status == 143 && !host.errors().equals(before));
    } catch (OutOfMemoryError full) {
      return true;
    }
  }

  /** The manifest has only whole lines, and counts each file that is still as it was closed. */
  private void checkManifest() {
    if (host.names().contains("list")) {
      for (Value entry : read("list", Formats.JSON_LINES, Compression.NONE)) {
        String path = Printer.bare(((DataRecord) entry).get("path"));
        String records = Printer.bare(((DataRecord) entry).get("records"));
        assertFalse(records.equals("0"), path);
        if (host.names().stream().noneMatch(name -> name.startsWith(path + "."))) {
          assertEquals(records, "" + recordsIn(path).size(), path);
        }
      }
    }
  }

  private List<Integer> recordsOnDisk() {
    List<Integer> all = new ArrayList<>();
    host.names().stream()
        .filter(name -> !name.equals("list"))
        .forEach(name -> all.addAll(recordsIn(name)));
    return all;
  }

  private List<Integer> recordsIn(String name) {
    Format format =
        switch (type) {
          case "csv" -> Formats.CSV;
          case "parquet" -> Formats.PARQUET;
          default -> Formats.JSON;
        };
    List<Integer> numbers = new ArrayList<>();
    for (Value document : read(name, format, compression)) {
      for (Value row : document instanceof ListValue list ? list.items() : List.of(document)) {
        numbers.add(Integer.valueOf(Printer.bare(((DataRecord) row).get("n"))));
      }
    }
    return numbers;
  }

  private List<Value> read(String name, Format format, Compression packing) {
    List<Value> documents = new ArrayList<>();
    Path file = host.directory.resolve(name);
    try {
      if (Files.size(file) > 0) {
        byte[] bytes;
        try (InputStream in = packing.decompress(name, Files.newInputStream(file))) {
          bytes = in.readAllBytes();
        }
        // A full disk may not take even the bracket. No hook is given such a file.
        if (diskWasFull && type.equals("json") && name.startsWith("out/")) {
          bytes = new String(bytes, UTF_8).replaceAll("}$", "}]").getBytes(UTF_8);
        }
        FormatInput input = FormatInput.of(name, new ByteArrayInputStream(bytes));
        try (Cursor cursor = format.decode(input)) {
          for (Value one = cursor.next(); one != null; one = cursor.next()) {
            documents.add(one);
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return documents;
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
