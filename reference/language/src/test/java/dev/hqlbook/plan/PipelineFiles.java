package dev.hqlbook.plan;

import dev.hqlbook.format.json.JsonText;
import dev.hqlbook.value.StringValue;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.GZIPOutputStream;

/** Generates the inputs of a {@link PipelineCase}. */
final class PipelineFiles {
  private static final List<String> TEXTS =
      List.of("plain", "a, b", "two\nlines", "say \"hi\"", "größe", "", "12", "\n{\"k\": 1}\n");

  private PipelineFiles() {}

  /** Adds a file or a folder of them, and gives the arguments that read it. */
  static String add(Random random, String format, Map<String, byte[]> files) {
    String extension = format.replace("array", "json") + (random.nextInt(5) == 0 ? ".gz" : "");
    if (random.nextInt(4) > 0) {
      files.put("in." + extension, content(random, format, extension, 60));
      return "file(\"in." + extension + "\")";
    }
    for (int i = 1 + random.nextInt(6); i > 0; i--) {
      files.put(
          "in/" + i + "." + extension,
          content(random, format, extension, PipelineCase.pick(random, List.of(2, 4, 20))));
    }
    return "folder(\"in\"), "
        + Map.of(
                "jsonl", "JsonLines", "json", "Json", "array", "Json", "csv", "Csv", "yaml", "Yaml")
            .get(format);
  }

  private static byte[] content(Random random, String format, String extension, int most) {
    StringBuilder text = new StringBuilder(format.equals("csv") ? "more,k,n,x,t\n" : "");
    int highest = random.nextBoolean() ? 30 : 40;
    boolean odd = random.nextInt(8) == 0;
    for (int i = random.nextInt(most); i > 0; i--) {
      String n =
          odd && random.nextInt(20) == 0 ? "\"N/A\"" : String.valueOf(random.nextInt(highest));
      text.append(
          row(
              format,
              "abcd".charAt(random.nextInt(4)),
              n,
              random.nextInt(1_000_000) / 997.0,
              PipelineCase.pick(random, TEXTS)));
    }
    byte[] bytes =
        (format.equals("array") ? asArray(random, text) : text.toString())
            .getBytes(StandardCharsets.UTF_8);
    if (random.nextInt(8) == 0) {
      bytes = damaged(random, bytes);
    }
    if (extension.endsWith(".gz")) {
      bytes = packed(bytes);
      return random.nextInt(10) == 0 ? damaged(random, bytes) : bytes;
    }
    return bytes;
  }

  /** JSON Lines as one array, which may have other members too, or be followed by another. */
  private static String asArray(Random random, StringBuilder lines) {
    String members =
        lines.toString().strip().replace("\n", PipelineCase.pick(random, List.of(",", "\n, ")));
    String tail =
        PipelineCase.pick(random, List.of("]", "]", "]", " ]\n", "]\n[]", ",\"a\",1.5,[2]]"));
    return PipelineCase.pick(random, List.of("[", "\uFEFF [\n")) + members + tail;
  }

  private static String row(String format, char k, String n, double x, String t) {
    String json = JsonText.compact(new StringValue(t));
    return switch (format) {
      case "csv" ->
          "m" + n.length() + "," + k + "," + n + "," + x + ",\"" + t.replace("\"", "\"\"") + "\"\n";
      case "yaml" -> "---\nk: " + k + "\nmore: [1]\nn: " + n + "\nx: " + x + "\nt: " + json + "\n";
      default -> {
        String gap = format.equals("json") && k == 'a' ? "\n" : "";
        yield "{\"more\":["
            + gap
            + "{\"z\":1e2}],\"k\":\""
            + k
            + "\",\"n\":"
            + n
            + ",\"x\":"
            + x
            + (t.isEmpty() ? "" : ",\"t\":" + json)
            + "}\n";
      }
    };
  }

  private static byte[] damaged(Random random, byte[] bytes) {
    if (bytes.length == 0) {
      return bytes;
    }
    int at = random.nextInt(bytes.length);
    if (random.nextInt(3) == 0) {
      return Arrays.copyOf(bytes, at);
    }
    bytes[at] =
        (byte) PipelineCase.pick(random, List.of('"', ',', '\n', '}', '\\', 'ÿ', '\0')).charValue();
    return bytes;
  }

  private static byte[] packed(byte[] bytes) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (GZIPOutputStream gzip = new GZIPOutputStream(out)) {
      gzip.write(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }
}
