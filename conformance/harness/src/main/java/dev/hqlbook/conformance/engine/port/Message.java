package dev.hqlbook.conformance.engine.port;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.EngineFailure;
import dev.hqlbook.conformance.engine.Invocation;
import dev.hqlbook.conformance.engine.Output;
import dev.hqlbook.conformance.engine.PathWorkspace;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/**
 * A request's payload or a reply's data, as both sides of a port encode it ({@code
 * book/harness/port.md}). A missing or mistyped field is an {@link EngineFailure} that names it;
 * unknown fields are ignored.
 */
public final class Message {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final String BASE64 = "base64";
  private static final int PATH_LIMIT = 1024;

  private final JsonNode fields;
  private final String origin;

  private Message(JsonNode fields, String origin) {
    this.fields = fields;
    this.origin = origin;
  }

  /** A message to fill. */
  public static Message empty() {
    return new Message(NODES.objectNode(), "the message");
  }

  /** A message to read. Complaints about it begin with {@code origin}. */
  public static Message received(JsonNode json, String origin) {
    return new Message(json, origin);
  }

  /** The fields of a run. */
  public static Message of(Invocation invocation) {
    Message message = empty().with("arguments", invocation.arguments());
    ObjectNode environment = message.object().putObject("environment");
    new TreeMap<>(invocation.environment()).forEach(environment::put);
    message.with("stdin", invocation.input());
    return invocation.lineLimit() == Invocation.ALL_LINES
        ? message
        : message.with("line_limit", invocation.lineLimit());
  }

  /** The fields of a result. */
  public static Message of(Output output) {
    return empty()
        .with("stdout", output.stdout())
        .with("stderr", output.stderr())
        .with("status", output.status());
  }

  /** The JSON form. */
  public JsonNode json() {
    return fields;
  }

  /** Adds a string. */
  public Message with(String name, String text) {
    object().put(name, text);
    return this;
  }

  /** Adds an integer. */
  public Message with(String name, long number) {
    object().put(name, number);
    return this;
  }

  /** Adds a boolean. */
  public Message with(String name, boolean flag) {
    object().put(name, flag);
    return this;
  }

  /** Adds an array of strings. */
  public Message with(String name, Collection<String> strings) {
    strings.forEach(object().putArray(name)::add);
    return this;
  }

  /** Adds bytes: a string if they are UTF-8, or else an object that holds them in base64. */
  public Message with(String name, Bytes bytes) {
    byte[] content = bytes.toArray();
    try {
      object().put(name, UTF_8.newDecoder().decode(ByteBuffer.wrap(content)).toString());
    } catch (CharacterCodingException e) {
      object().putObject(name).put(BASE64, Base64.getEncoder().encodeToString(content));
    }
    return this;
  }

  /** Adds a directory's content, in the form of {@link PathWorkspace#snapshot}. */
  public Message withFiles(Map<String, Bytes> files) {
    Message tree = new Message(object().putObject("files"), origin);
    files.forEach(tree::with);
    return this;
  }

  /** Whether a field is there and not null. */
  public boolean has(String name) {
    return fields.hasNonNull(name);
  }

  /** A string. */
  public String text(String name) {
    return field(name, JsonNode::isTextual, "a string").textValue();
  }

  /** An integer from 0 to {@code most}. */
  public long number(String name, long most) {
    Predicate<JsonNode> fits =
        n -> n.isIntegralNumber() && n.canConvertToLong() && n.asLong() >= 0 && n.asLong() <= most;
    return field(name, fits, "an integer from 0 to " + most).longValue();
  }

  /** A boolean. */
  public boolean flag(String name) {
    return field(name, JsonNode::isBoolean, "true or false").booleanValue();
  }

  /** An array of strings. */
  public List<String> strings(String name) {
    Predicate<JsonNode> fits = n -> n.isArray() && n.valueStream().allMatch(JsonNode::isTextual);
    List<String> strings = new ArrayList<>();
    field(name, fits, "an array of strings").forEach(item -> strings.add(item.textValue()));
    return strings;
  }

  /** Bytes, in either form. */
  public Bytes bytes(String name) {
    String wanted = "a string or {\"base64\": a string}";
    JsonNode value = field(name, n -> n.isTextual() || n.path(BASE64).isTextual(), wanted);
    if (value.isTextual()) {
      if (!UTF_8.newEncoder().canEncode(value.textValue())) {
        throw fault("`" + name + "` has half a surrogate pair; send such bytes in base64");
      }
      return Bytes.of(value.textValue());
    }
    try {
      return Bytes.of(Base64.getDecoder().decode(value.get(BASE64).textValue()));
    } catch (IllegalArgumentException e) {
      throw fault("`" + name + "` is not base64: " + e.getMessage());
    }
  }

  /** The field {@code files}, none if it is absent. Every path stays below the directory. */
  public Map<String, Bytes> files() {
    Map<String, Bytes> files = entries("files", Message::bytes);
    for (String path : files.keySet()) {
      if (path.length() > PATH_LIMIT) {
        throw fault("`files` has a path of over " + PATH_LIMIT + " characters");
      }
      String bare = path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
      if (Arrays.stream(bare.split("/", -1)).anyMatch(List.of("", ".", "..")::contains)) {
        throw fault("`files` has \"" + path + "\", which is not a plain relative path");
      }
    }
    return files;
  }

  /** The fields of a run; all but the arguments may be absent. */
  public Invocation invocation() {
    return new Invocation(
        strings("arguments"),
        entries("environment", Message::text),
        has("stdin") ? bytes("stdin") : Bytes.EMPTY,
        has("line_limit") ? (int) number("line_limit", Integer.MAX_VALUE) : Invocation.ALL_LINES);
  }

  /** The fields of a result. */
  public Output output() {
    return new Output(bytes("stdout"), bytes("stderr"), (int) number("status", 255));
  }

  private <T> Map<String, T> entries(String name, BiFunction<Message, String, T> value) {
    Map<String, T> entries = new TreeMap<>();
    if (has(name)) {
      Message inner = new Message(field(name, JsonNode::isObject, "an object"), origin);
      inner.fields.fieldNames().forEachRemaining(key -> entries.put(key, value.apply(inner, key)));
    }
    return entries;
  }

  private JsonNode field(String name, Predicate<JsonNode> fits, String wanted) {
    JsonNode value = fields.path(name);
    if (!fits.test(value)) {
      String json = value.toString();
      String found = json.length() > 60 ? json.substring(0, 60) + "..." : json;
      throw fault(
          "`" + name + "` must be " + wanted + ", but is " + (json.isEmpty() ? "missing" : found));
    }
    return value;
  }

  private EngineFailure fault(String what) {
    return new EngineFailure(EngineFailure.Kind.PROTOCOL, "in " + origin + ", " + what);
  }

  private ObjectNode object() {
    return (ObjectNode) fields;
  }
}
