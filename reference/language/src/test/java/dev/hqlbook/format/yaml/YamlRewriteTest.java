package dev.hqlbook.format.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.catalog.Codecs;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.format.catalog.Samples;
import dev.hqlbook.format.utf8.Utf8Input;
import dev.hqlbook.format.utf8.Utf8Output;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A YAML file that is rewritten keeps its form, and reads back as the new value. */
class YamlRewriteTest {
  private static final int SEEDS = 100;

  /** Between them these hold each way to lay out a node. */
  private static final List<String> FILES =
      List.of(
          """
          # The fleet 🙂
          %YAML 1.2
          ---
          name:   "Tern"   # aligned
          mode: 0644
          on: [push, 'pull', {at: 22:22}]

          base: &base
              hull: white
              # per side
              oars: &oars 2
          ketch:
              <<: *base
              masts: *oars
          yawl: {<<: [*base, {rig: gaff}], hull: red}
          copy: *base
          ...
          # between
          ---
          ---
          - last
          """,
          """
          steps:
          # first
          - run: | # shell
              make

              make test
            id: 1
          -   - a
              - &b b # bee

          - *b
          -
            note: >-
              folded over
              two lines
              # not a comment
            keep: |+
              text

            deep:
              x: 1
                  # far in
          -
          - &key k: long
              plain text
            ? asked
            ? why
            : because
          - *key : again
          end: |2
               indented
          """,
          """
          {
            "a":1, # one
            "b": [
              true, # yes
              null,
            ],
            c: [x: 1, {y, z: }, [], {}]
          }
          """,
          """
          --- !Stack
          bucket: !Ref Logs
          port: &p !Port 0x50
          again: *p
          gone: !reset
          !Key k: !Join
            - ''
            - [!Ref a, !Flag true]
          below:
            'quoted below'
          set: !!set {a, b}
          empty: &e
          --- |
            root text
          --- 5 # five
          --- [1,2]
          """,
          "# heading\n---\n  - indented: 1\n    root: 2\n  - 3\n");

  static Stream<String> files() {
    return FILES.stream()
        .flatMap(
            text ->
                Stream.of(
                    text,
                    text.replace("\n", "\r\n"),
                    text.replace('\n', '\r'),
                    text.stripTrailing()));
  }

  @ParameterizedTest
  @MethodSource("files")
  void anUnchangedRewriteGivesTheSameText(String text) {
    assertEquals(text, rewritten(text, read(text)));
  }

  /** A document that did not change is copied whole, which would hide a fault in the splice. */
  @ParameterizedTest
  @MethodSource("files")
  void splicingTheOldValueGivesTheSameText(String text) {
    Utf8Input input = FormatInput.of("in", text).text(Utf8Input.LineEnds.LF_OR_CR);
    YamlDocuments all = new YamlDocuments(input, new YamlReader());
    for (var piece = all.nextPiece(); piece != null; piece = all.nextPiece()) {
      if (piece.value() != null) {
        YamlNode root = new YamlReader().readTree(piece.text(), input, 1);
        YamlSplice splice = new YamlSplice(new YamlLayout(piece.text(), root), "\n", false);
        assertEquals(piece.text(), splice.with(piece.value()));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("files")
  void anyEditReadsBack(String start) {
    for (int seed = 0; seed < SEEDS; seed++) {
      Samples samples = new Samples(seed);
      String text = start;
      for (int round = 0; round < 3; round++) {
        List<Value> now = editedList(read(text), samples);
        String where = "seed " + seed + ", from\n" + text + "\nto " + Codecs.printed(now);
        String before = text;
        text = assertDoesNotThrow(() -> rewritten(before, now), where);
        assertEquals(Codecs.printed(now), Codecs.printed(read(text)), where);
      }
    }
  }

  @Test
  void whatWeWriteCanBeRewritten() {
    for (int seed = 0; seed < 4 * SEEDS; seed++) {
      Samples samples = new Samples(seed);
      String text = Formats.YAML.text(samples.record(3));
      List<Value> now = editedList(read(text), samples);
      assertEquals(text, rewritten(text, read(text)), "seed " + seed);
      assertEquals(Codecs.printed(now), Codecs.printed(read(rewritten(text, now))), "seed " + seed);
    }
  }

  @ParameterizedTest
  @MethodSource("files")
  void aNewKeyOnlyAddsALine(String text) {
    List<Value> now = new ArrayList<>(read(text));
    now.replaceAll(old -> old instanceof DataRecord map ? with(map, "zz", text("new")) : old);
    List<String> lines = new ArrayList<>(rewritten(text, now).lines().toList());
    lines.removeIf(line -> line.strip().equals("zz: new"));
    assertEquals(
        text.lines().map(line -> line.replace(",", "")).toList(),
        lines.stream().map(line -> line.replace(",", "")).toList());
  }

  static Stream<Arguments> edits() {
    return Stream.of(
        arguments("a:   'x'  # c\n", "a: it's", "a:   'it''s'  # c\n"),
        arguments("a: \"x\"\nb: \"1\"\n", "{a: 'no', b: 2}", "a: \"no\"\nb: 2\n"),
        arguments("a: # c\nb: 1", "{a: 'on', b: 1, c: 2}", "a: 'on' # c\nb: 1\nc: 2"),
        arguments("a: 1\r\nb: 2\r\n", "{a: {c: 1}, b: 2}", "a:\r\n  c: 1\r\nb: 2\r\n"),
        arguments("a: 1 # c\n", "a: [1]", "a: # c\n- 1\n"),
        arguments("a: # c\n  # d\n  - 1\nb: 2\n", "{a: [], b: 2}", "a: [] # c\n  # d\nb: 2\n"),
        arguments(
            "a:\n    b:\n      - 1\n",
            "{a: {b: [1]}, c: {d: [2]}}",
            "a:\n    b:\n      - 1\nc:\n    d:\n      - 2\n"),
        arguments("a: 1\n\nb: 2\n\nc: 3\n", "{a: 1, c: 3}", "a: 1\n\nc: 3\n"),
        arguments("a: 1\n\nb: 2\nc: 3\n", "{a: 1, c: 3}", "a: 1\n\nc: 3\n"),
        arguments("a: 1\n# b\nb: 2 # gone\n", "{a: 1, c: 2}", "a: 1\n# b\nc: 2\n"),
        arguments("- a: 1\n  b: 2\n", "[b: 2]", "- b: 2\n"),
        arguments("l:\n# b\n- b # 2\n# a\n- a\n", "l: [a, b]", "l:\n# a\n- a\n# b\n- b # 2\n"),
        arguments("l: [a, b]\n", "l: [b, 'c,d']", "l: [b, 'c,d']\n"),
        arguments("l: { a: 1 }\n", "l: {a: 1, b: 2}", "l: { a: 1, b: 2 }\n"),
        arguments("[\n a, # 1\n b # 2\n]\n", "[a, b, c]", "[\n a, # 1\n b, # 2\n c\n]\n"),
        arguments(
            "s: | # c\n    x\n    y\n\nt: 1\n",
            "{s: \"x\\nz\\n\", t: 1}",
            "s: | # c\n    x\n    z\n\nt: 1\n"),
        arguments("s: |\n  x", "{s: x, t: 1}", "s: |-\n  x\nt: 1"),
        arguments(
            "s: |\n  x\nt:\n  u: 1\n  # c\nv: 1\n",
            "{s: \"x\\n\", v: 1}",
            "s: |\n  x\n# c\nv: 1\n"),
        arguments("a: &x 1\nb: *x\n", "{a: 2, b: 1}", "a: &x 2\nb: 1\n"),
        arguments("a: &x 1\nb: *x\n", "{a: 2, b: 2}", "a: &x 2\nb: *x\n"),
        arguments("a: &x [1]\nb: *x\n", "b: [1]", "b:\n- 1\n"),
        arguments(
            "a: &x {k: 1}\nb:\n  <<: *x\n",
            "{a: {k: 2}, b: {k: 1}}",
            "a: &x {k: 2}\nb:\n  <<: *x\n  k: 1\n"),
        arguments(
            "a: &x {k: 1, l: 2}\nb:\n  <<: *x\n",
            "{a: {k: 1, l: 2}, b: {l: 2}}",
            "a: &x {k: 1, l: 2}\nb:\n  l: 2\n"),
        arguments("a: !T {k: 1}\n", "a: {k: 2}", "a: !T {k: 2}\n"),
        arguments("a: !If [c, d]\n", "a: [e]", "a: [e]\n"),
        arguments("a: !Ref x\n", "a: z", "a: z\n"),
        arguments("a: x\n", "a: !Ref x", "a: !Ref x\n"),
        arguments("a: 1\n---\nb: 2\n", "b: 2\n---\na: 1", "---\nb: 2\n---\na: 1\n"),
        arguments("a: 1", "a: 1\n---\nb: 2", "a: 1\n---\nb: 2\n"),
        arguments("# licence\n---\na: 1\n---\nb: 2\n", "b: 2", "# licence\n---\nb: 2\n"),
        arguments("# only\n", "a: 1", "# only\na: 1\n"));
  }

  @ParameterizedTest
  @MethodSource("edits")
  void anEditChangesNoMoreThanItMust(String old, String value, String expected) {
    assertEquals(expected, rewritten(old, read(value)));
  }

  private static List<Value> editedList(List<Value> values, Samples samples) {
    List<Value> all = new ArrayList<>(values);
    int at = samples.random.nextInt(all.size() + 1);
    switch (all.isEmpty() ? 0 : samples.random.nextInt(10)) {
      case 0 -> all.add(at, fresh(samples));
      case 1 -> all.remove(at % all.size());
      case 2 -> Collections.shuffle(all, samples.random);
      case 3 -> all.add(at, samples.pick(values));
      case 4 -> all.replaceAll(value -> edited(value, samples));
      default -> all.set(at % all.size(), edited(all.get(at % all.size()), samples));
    }
    return all;
  }

  private static Value edited(Value value, Samples samples) {
    if (samples.random.nextInt(10) == 0) {
      return fresh(samples);
    }
    if (value instanceof ListValue list) {
      return new ListValue(editedList(list.items(), samples));
    }
    if (!(value instanceof DataRecord map) || map.size() == 0) {
      return fresh(samples);
    }
    String key = samples.pick(map.keys().names());
    return switch (samples.random.nextInt(7)) {
      case 0 -> Data.of(map.without(text(key)));
      case 1 -> with(map, samples.text(), fresh(samples));
      case 2 -> with(map, key, map.get(samples.pick(map.keys().names())));
      default -> with(map, key, edited(map.get(key), samples));
    };
  }

  private static Value fresh(Samples samples) {
    return samples.random.nextInt(4) == 0
        ? text(samples.text() + samples.pick(List.of("\n", "\n\n", "\nx", "\n x\n")))
        : samples.value(2);
  }

  private static Value with(DataRecord map, String key, Value value) {
    return Data.of(map.with(text(key), value));
  }

  private static StringValue text(String text) {
    return new StringValue(text);
  }

  private static List<Value> read(String text) {
    return Codecs.values(Formats.YAML, FormatInput.of("in", text));
  }

  private static String rewritten(String text, List<Value> now) {
    Utf8Output out = new Utf8Output();
    Formats.YAML.original(Formats.YAML, "in", text.getBytes(UTF_8)).write(now, out);
    return out.toString();
  }
}
