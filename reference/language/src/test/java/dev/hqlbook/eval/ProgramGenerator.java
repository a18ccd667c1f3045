package dev.hqlbook.eval;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.library.Catalog;
import dev.hqlbook.syntax.Header;
import dev.hqlbook.syntax.Parser;
import dev.hqlbook.syntax.TypeExpr;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes random expressions over the bindings so far. It knows nothing of types, so that it cannot
 * share a mistake with the checker: most of what it writes is refused, and the rest is the test.
 */
final class ProgramGenerator {
  /** Declarations and values at the edges of each type. */
  static final String PRELUDE =
      """
      type Tag { id : Int, note? : String }
      type Wide : Tag { price : Decimal }
      type Loose : Data { a : Int, c? : List<Data> }
      type Sized : DataContract { a : Int = 1, b? : String, require a > 0 => b? != "", warn b? }
      type Heavy : Sized { c : List<Data> = [1], require a != 2 as odd }
      type Box<T> { item : T }
      type Either = union { Tag, Box<Int>, String, List<Int> }
      type Tree = union { Leaf, Fork }
      type Leaf { n : Float }
      type Fork { kids : List<Tree> }
      type Coin { cents : Int }
      type Gold : Coin { carats : Int }
      type Copper : Coin
      impl Add for Coin { fn add(self, other: Self) : Self = Coin(self.cents + other.cents) }
      impl Add for Gold { fn add(self, other: Gold) : Gold = Gold(self.cents, other.carats) }
      impl Eq for Coin { fn eq(self, other: Self) : Bool = self.cents == other.cents }
      impl Eq for Gold { fn eq(self, other: Gold) : Bool = self.carats == other.carats }
      impl Ord for Coin { fn compare(self, other: Coin) : Ordering = self.cents.compare(other.cents) }
      impl<T> Index<T> for Box<T> { fn at(self, position: Int) : Option<T> = some(self.item) }
      impl Index<Data> for Loose { fn at(self, position: Int) : Option<Data> = some(self.a) }
      impl Slice for Tag { fn slice(self, range: Range) : Tag = Tag(range.start.unwrap_or(0)) }
      trait Weigh as Load {
          fn weigh(self) : Int
          fn with_weight<T>(self, x: T) : Pair<T, Int> = Pair(x, self.weigh())
      }
      impl Weigh for Coin { fn weigh(self) : Int = self.cents }
      impl Weigh for Gold { fn weigh(self) : Int = self.carats }
      impl Weigh for String { fn weigh(self) : Int = self.length() }
      impl Weigh for List<Int> { fn weigh(self) : Int = self | sum }
      trait Echo { fn echo(self) : List<Self> = [self] }
      impl Echo for Data { }
      impl Echo for Int { fn echo(self) : List<Int> = [self % 2] }
      impl Echo for Tree { }
      impl Echo for Leaf { fn echo(self) : List<Leaf> = [Leaf(self.n)] }
      impl<T> Echo for Seq<T> { fn echo(self) : List<Self> = [self[1:]] }
      impl<T : Echo> Echo for Option<T> { fn echo(self) : List<Self> = [self.map(x => x.echo()[0].unwrap_or(x))] }
      fn doubled<T : Add>(x: T) : T = x + x
      fn added<T : Add>(x: T, y: T) : T = x.add(y)
      fn echoed<T : Echo>(x: T) : List<T> = x.echo()
      fn weighed<T : Weigh>(x: T) : Int = x.weigh()
      fn head<T, E : Index<T>>(x: E) : Option<T> = x[0]
      fn tail<S : Slice>(x: S) : S = x[1:]
      fn same<T>(x: T) : T = x
      fn bigger<T: Orderable>(x: T, y: T) : T = x given x > y otherwise y
      fn apply<T, U>(x: T, f: T -> U) : U = f(x)
      fn all_of<T>(xs: ...T) : List<T> = xs
      fn streamed<T>(xs: Seq<T>) : Stream<T> {
          for x in xs {
              yield x
          }
      }
      fn lazily<T>(xs: Collection<T>) : Seq<T> {
          for x in xs {
              yield x
          }
      }
      fn twice<T>(xs: Stream<T>) : List<T> = concat(xs | take(2), xs | take(1)) | List
      """;

  /** Receivers that share their names with each other and with built-ins. */
  static final Map<String, String> MODULES =
      Map.of(
          "seqs",
          """
          module seqs for Seq<T>
          fn pick(self) : Option<T> = self[1]
          fn upper<T: Orderable>(self) : Option<T> = self | max
          """,
          "texts",
          """
          module texts for String
          fn pick(self) : Int = self.length()
          fn abs(self) : List<Self> = [self]
          """);

  static final String IMPORTS =
      """
      import seqs
      import texts
      from seqs import upper
      from texts import abs
      module ints for Int
      fn mark(self) : Int = self % 2
      module datas for Data
      fn mark(self) : List<Data> = [self]
      """;

  private static final List<String> RECEIVER_CALLS =
      List.of(
          ".pick()",
          ".upper()",
          ".abs()",
          ".mark()",
          " | mark",
          " | upper",
          " | seqs.pick",
          " | map(mark)",
          " | map(abs)",
          " | map(seqs.upper)");

  private static final List<String> TRAIT_CALLS =
      List.of(
          ".weigh()",
          ".with_weight(none)",
          ".echo()",
          ".at(0)",
          "[Range(1)]",
          " | doubled",
          " | echoed",
          " | weighed",
          " | head",
          " | tail",
          " | map(doubled)",
          " | map(echoed)",
          " | reduce(added)");

  static final List<String> SEEDS =
      List.of(
          "0",
          "1",
          "2",
          "-1",
          "9223372036854775807",
          "-9223372036854775808",
          "2.50",
          "0.0",
          "1.0e150",
          "0.5f",
          "-0f",
          "1.0e308f",
          "\"\"",
          "\"a\"",
          "\"b, é😀\"",
          "\"12\"",
          "true",
          "none",
          "some(2)",
          "some(some(\"a\"))",
          "ok(1)",
          "err(\"x\")",
          "[]",
          "[3, 1, 2]",
          "[\"b\", \"a\"]",
          "[1.5, 2.25]",
          "[0.5f, 2f]",
          "[1, \"a\", 2.5, [1]]",
          "[[1], []]",
          "[some(1), none]",
          "{}",
          "{2, 1}",
          "{:}",
          "{a: 1, b: \"x\", c: [1, none], d: {a: 2.5}}",
          "{a: none}.a",
          "[{a: 1}, {a: \"x\"}, {b: 2}]",
          "Tag(1)",
          "Wide(1, \"n\", 2.0)",
          "[Tag(2, \"x\"), Tag(1)]",
          "{a: 1, z: 2} | Loose",
          "Box([1])",
          "Gold(1, 24)",
          "Copper(1)",
          "[Gold(2, 9), Copper(1), Coin(2), Gold(1, 9)]",
          "{Copper(3), Copper(2)}",
          "Heavy(b = \"x\")",
          "[{a: 2}, {b: \"\"}, {c: 3}, {:}] | validate(Heavy)",
          "Fork([Leaf(1f), Fork([])])",
          "Map([\"a\"], [1])",
          "SortedMap([2, 1], [\"a\", \"b\"])",
          "Map([], [])",
          "streamed([1, 2, 3])",
          "lazily([{a: 1}, 2])",
          "(n: Int) => n + 1");

  private static final List<String> TYPES =
      List.of(
          "Int",
          "Float",
          "Decimal",
          "String",
          "Bool",
          "Data",
          "Tag",
          "Wide",
          "Loose",
          "Sized",
          "Heavy",
          "Invalid",
          "Either",
          "Coin",
          "Gold",
          "Load",
          "List<Load>",
          "Tree",
          "Fork",
          "Box",
          "Box<Int>",
          "List",
          "Map",
          "List<Data>",
          "Seq<Int>",
          "Stream<Data>",
          "Collection<Data>",
          "Collection<Int>",
          "Option<Data>",
          "Option<Int>",
          "List<Either>",
          "Map<String, Data>",
          "Map<Int, Int>",
          "Result<Int, String>",
          "Set<Data>",
          "Int -> Data");
  private static final List<String> OPERATORS =
      List.of("+", "-", "*", "/", "%", "==", "!=", "<", ">=", "and", "or");
  private static final List<String> FIELDS =
      List.of("a", "c", "id", "note", "item", "kids", "first", "second", "key", "items", "keys");
  private static final List<String> OWN =
      List.of(
          "same",
          "bigger",
          "apply",
          "all_of",
          "streamed",
          "lazily",
          "twice",
          "Tag",
          "Loose",
          "Sized",
          "Heavy",
          "Box");

  private final Random random;
  private final List<String> names = new ArrayList<>();
  private final List<Header> headers = new ArrayList<>();
  private final List<String> locals = new ArrayList<>();
  private int fresh;

  ProgramGenerator(long seed) {
    random = new Random(seed);
    for (Builtin builtin : Catalog.STANDARD.all()) {
      if (!builtin.has(Builtin.Trait.EFFECTFUL) && builtin.module() == null) {
        headers.add(Parser.signature(builtin.signatures().get(0)));
      }
    }
  }

  /** Lets later expressions use the name. */
  void learn(String name) {
    names.add(name);
  }

  /** What may follow a binding's name: its value, at times with a type. */
  private String binding() {
    return random.nextInt(6) == 0 ? " : " + pick(TYPES) + " = " + atom() : " = " + expression(2);
  }

  /** A binding of {@code name}, at times after an alias, a destructuring or an Elementwise. */
  String statements(String name) {
    String own = "d" + fresh++;
    return switch (random.nextInt(12)) {
      case 0 -> own + " := " + branch(2) + "\n" + name + " = " + atom() + " | " + own;
      case 1 -> {
        locals.add("k");
        String body = branch(2);
        locals.clear();
        yield "%s(k) := %s\n%s = %s(%s, %s)".formatted(own, body, name, own, atom(), atom());
      }
      case 2 -> "{ c, a } = " + either(fork(2), atom()) + "\n" + name + " = Pair(a, c)";
      case 3 ->
          "%s : Elementwise<%s, Data> = %s\n%s = %s | %s"
              .formatted(own, pick(TYPES), lambda(1, 2), name, atom(), own);
      default -> name + binding();
    };
  }

  private String branch(int depth) {
    return either(step(depth), pick(OWN)) + either("", " | " + step(depth));
  }

  private String fork(int depth) {
    String input = either(atom(), pick(List.of("streamed(", "lazily(")) + atom() + ")");
    return "(" + input + " | fork { a = " + branch(depth) + ", c = " + branch(depth) + " })";
  }

  private String hole(int depth) {
    String other = operand(depth);
    String call =
        either(pick(OWN), pick(headers).name())
            + either("(_, " + other + ")", either("(" + other + ", _)", "(_)"));
    return either(call, operand(depth) + " | " + either(call, "map(" + call + ")"));
  }

  private String expression(int depth) {
    if (depth == 0) {
      return atom();
    }
    return switch (random.nextInt(28)) {
      case 0, 1 -> operand(depth) + " " + pick(OPERATORS) + " " + operand(depth);
      case 2 -> "[" + operand(depth) + ", " + operand(depth) + "]";
      case 3 -> pick(List.of("{", "{a: ")) + operand(depth) + "}";
      case 4 -> operand(depth) + "." + pick(FIELDS);
      case 5 ->
          operand(depth) + "[" + pick(List.of("0", "-1", "1:", ":1", atom() + ":" + atom())) + "]";
      case 6 -> operand(depth) + " given " + pick(List.of("true", "false")) + otherwise(depth);
      case 7, 8 -> match(depth);
      case 9 -> operand(depth) + " | " + pick(OWN);
      case 10 ->
          pick(OWN) + "(" + operand(depth) + ", " + either(operand(depth), lambda(1, depth)) + ")";
      case 11 -> tee(depth);
      case 22, 23 -> operand(depth) + pick(TRAIT_CALLS);
      case 24, 25 -> fork(depth) + either("", pick(List.of(".a", ".c")));
      case 26, 27 -> hole(depth);
      default ->
          operand(depth) + (random.nextInt(12) == 0 ? pick(RECEIVER_CALLS) : " | " + step(depth));
    };
  }

  private String otherwise(int depth) {
    return either("", " otherwise " + operand(depth));
  }

  private String tee(int depth) {
    String name = "t" + fresh++;
    String branch = either(step(depth), pick(OWN)) + either("", "\n    | " + step(depth));
    return atom()
        + "\n| tee "
        + name
        + " =\n    "
        + branch
        + either("", "\n| " + step(depth))
        + "\n| Pair("
        + name
        + ")";
  }

  private String step(int depth) {
    Header header = pick(headers);
    List<String> arguments = new ArrayList<>();
    for (Header.Parameter parameter : header.parameters().stream().skip(1).toList()) {
      if ((parameter.optional() || parameter.fallback() != null) && random.nextBoolean()) {
        continue;
      }
      String value = atom();
      if (parameter.type() instanceof TypeExpr.Function function) {
        value =
            random.nextInt(8) == 0
                ? either(pick(headers).name(), pick(List.of("+", "*", "same", "bigger", "Tag")))
                : lambda(function.parameters().size(), depth);
      } else if (parameter.type() instanceof TypeExpr.Named named && named.name().equals("Type")) {
        value = pick(TYPES);
      } else if (parameter.type().span().text().matches("Int|String|Float")) {
        value = pick(SEEDS.subList(0, 16));
      }
      arguments.add((parameter.variadic() ? "" : parameter.name() + " = ") + value);
    }
    return header.name() + "(" + String.join(", ", arguments) + ")";
  }

  private String lambda(int arity, int depth) {
    List<String> parameters = Stream.generate(() -> "p" + fresh++).limit(arity).toList();
    return "(" + String.join(", ", parameters) + ") => " + with(parameters, depth);
  }

  private String match(int depth) {
    return Stream.generate(() -> arm(depth))
        .limit(1 + random.nextInt(2))
        .collect(
            Collectors.joining(
                ", ", "match " + atom() + " { ", either(" }", ", _ => " + atom() + " }")));
  }

  private String arm(int depth) {
    String name = "m" + fresh++;
    String typed = pick(TYPES) + " " + name;
    String pattern =
        pick(
            List.of(
                typed,
                typed,
                "some(" + typed + ")",
                "some(" + name + ")",
                "ok(" + name + ")",
                "err(" + name + ")",
                name));
    return random.nextInt(5) == 0
        ? pick(List.of("none", "1", "\"a\"", "true", "false")) + " => " + atom()
        : pattern + " => " + with(List.of(name), depth);
  }

  private String with(List<String> bound, int depth) {
    locals.addAll(bound);
    String body =
        switch (random.nextInt(3)) {
          case 0 -> atom() + " == " + atom();
          case 1 -> atom();
          default -> locals.size() > 4 ? atom() : "(" + expression(Math.max(1, depth - 1)) + ")";
        };
    locals.removeAll(bound);
    return body;
  }

  private String operand(int depth) {
    return depth <= 1 || random.nextInt(3) > 0 ? atom() : "(" + expression(depth - 1) + ")";
  }

  private String atom() {
    return !locals.isEmpty() && random.nextInt(4) > 0 ? pick(locals) : pick(names);
  }

  private String either(String one, String other) {
    return random.nextBoolean() ? one : other;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
