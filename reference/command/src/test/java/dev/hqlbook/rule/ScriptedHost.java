package dev.hqlbook.rule;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.hqlbook.diagnostic.Stopped;
import dev.hqlbook.format.compression.Compression;
import dev.hqlbook.host.FileOutput;
import dev.hqlbook.host.Host;
import dev.hqlbook.host.Wait;
import dev.hqlbook.runtime.Guard;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs rules on Jimfs. Each time a rule waits, the script's next step happens; then input ends. */
final class ScriptedHost implements Host {
  static final long START = 1_700_000_000_000L;

  final Path directory =
      Jimfs.newFileSystem(Configuration.unix().toBuilder().setBlockSize(256).build())
          .getPath("/work");
  long diskLeft = Long.MAX_VALUE;
  long writesBeforeMemoryEnds = Long.MAX_VALUE;
  long heap = 1L << 30;
  int openings;
  int mostOpen;
  int open;

  private final Queue<Runnable> script = new ArrayDeque<>();
  private final ByteArrayOutputStream errors = new ByteArrayOutputStream();
  private ByteBuffer input = ByteBuffer.allocate(0);
  private long now = START;
  private long until = START;
  private boolean stop;

  /** JSON of strings, numbers, booleans, lists and maps. A string may hold only a tab to escape. */
  static String json(Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> json(entry.getKey()) + ":" + json(entry.getValue()))
          .collect(Collectors.joining(",", "{", "}"));
    } else if (value instanceof List<?> list) {
      return list.stream().map(ScriptedHost::json).collect(Collectors.joining(",", "[", "]"));
    }
    return value instanceof String text
        ? '"' + text.replace("\"", "\\\"").replace("\t", "\\t") + '"'
        : value.toString();
  }

  /** Sends lines at once. In them, {@code '} stands for {@code "}. */
  ScriptedHost send(String... lines) {
    String text = String.join("\n", lines).replace('\'', '"') + "\n";
    return then(() -> input = ByteBuffer.wrap(text.getBytes(UTF_8)));
  }

  ScriptedHost advance(long millis) {
    return then(() -> until = now + millis);
  }

  ScriptedHost kill() {
    return then(() -> stop = true);
  }

  ScriptedHost then(Runnable step) {
    script.add(step);
    return this;
  }

  /** Runs a rule that sends every record to one action, and gives its exit status. */
  int run(Map<String, ?> action) {
    return run("SELECT * FROM s", action);
  }

  int run(String sql, Map<String, ?> action) {
    return run(Map.of("sql", sql, "actions", List.of(Map.of("file", action))), Map.of());
  }

  int run(Map<String, ?> rule, Map<String, String> streams) {
    put("/rule.json", json(rule));
    try {
      return Guard.call(this, () -> RuleRun.run(this, "/rule.json", streams, false)) ? 0 : 1;
    } catch (Stopped stopped) {
      return 143;
    } finally {
      // The next run is a restart, on the same disk.
      script.clear();
      input = ByteBuffer.allocate(0);
      until = now;
      stop = false;
    }
  }

  String errors() {
    return errors.toString(UTF_8);
  }

  void put(String name, String text) {
    try {
      Files.createDirectories(directory.resolve(name).getParent());
      Files.writeString(directory.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String text(String name) {
    return text(name, Compression.NONE);
  }

  /** A file's text, with {@code '} for {@code "}. */
  String text(String name, Compression method) {
    try (InputStream in = method.decompress(name, Files.newInputStream(directory.resolve(name)))) {
      return new String(in.readAllBytes(), UTF_8).replace('"', '\'');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Every file on the disk but the rule, in name order, from the working directory. */
  List<String> names() {
    try (Stream<Path> all = Files.walk(directory.getRoot())) {
      return all.filter(Files::isRegularFile)
          .map(file -> directory.relativize(file).toString())
          .filter(name -> !name.equals("../rule.json"))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Map<String, String> files() {
    Map<String, String> files = new TreeMap<>();
    names().forEach(name -> files.put(name, text(name)));
    return files;
  }

  @Override
  public Path workingDirectory() {
    return directory;
  }

  @Override
  public FileOutput write(Path file, OpenOption... options) throws IOException {
    FileChannel channel = FileChannel.open(file, options);
    openings++;
    mostOpen = Math.max(mostOpen, ++open);
    return new FileOutput(channel) {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        if (writesBeforeMemoryEnds-- == 0) {
          throw new OutOfMemoryError();
        }
        int room = (int) Math.min(length, diskLeft);
        super.write(bytes, offset, room);
        diskLeft -= room;
        if (room < length) {
          throw new IOException("No space left on device");
        }
      }

      @Override
      public void truncate(long length) throws IOException {
        diskLeft += diskLeft < Integer.MAX_VALUE ? Math.max(0, size() - length) : 0;
        super.truncate(length);
      }

      @Override
      public void close() throws IOException {
        open -= channel.isOpen() ? 1 : 0;
        super.close();
      }
    };
  }

  @Override
  public int readInput(byte[] buffer, int offset, int length) {
    int count = Math.min(length, input.remaining());
    input.get(buffer, offset, count);
    return count == 0 && script.isEmpty() && now == until ? -1 : count;
  }

  @Override
  public void await(Wait wait) {
    if (now < until) {
      now = Math.min(until, wait.deadline());
    } else {
      script.remove().run();
    }
  }

  @Override
  public OutputStream stdout() {
    throw new AssertionError("a rule prints nothing");
  }

  @Override
  public OutputStream stderr() {
    return errors;
  }

  @Override
  public Map<String, String> environment() {
    return Map.of();
  }

  @Override
  public long heapBytes() {
    return heap;
  }

  @Override
  public long now() {
    return now;
  }

  @Override
  public boolean stopRequested() {
    return stop;
  }
}
