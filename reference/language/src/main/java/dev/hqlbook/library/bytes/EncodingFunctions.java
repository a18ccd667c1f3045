package dev.hqlbook.library.bytes;

import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.BytesValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.ByteEncoding;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * The constructor {@code Bytes}, and the built-ins of {@code import encoding}. See {@code
 * book/library/bytes.md}.
 */
public final class EncodingFunctions {
  private EncodingFunctions() {}

  public static Family constructors() {
    Family family = new Family("Bytes");
    family.type(Types.BYTES.def());
    family.function(
        "Bytes(text: String, as?: Encoding): Bytes",
        "The text in UTF-8, or the octets that it stands for in an encoding such as `Hex`. Text"
            + " that is not valid in the encoding is a failure.",
        call -> call.has(1) ? decodedOrFail(call) : new BytesValue(octets(call, 0)));
    return family;
  }

  public static Family family() {
    Family family = new Family("Encodings");
    family.type(TypeDef.builtIn("Encoding").def());
    family.constant("Hex: Encoding", "Two hex digits for each octet.", ByteEncoding.HEX);
    family.constant("Base64: Encoding", "Base64 as in RFC 4648, padded.", ByteEncoding.BASE64);
    family.constant(
        "Base64Url: Encoding", "Base64 with `-` and `_`, and no padding.", ByteEncoding.BASE64_URL);
    family.constant(
        "Percent: Encoding", "Percent-encoding, for a part of a URL.", ByteEncoding.PERCENT);
    family
        .function(
            "encode(value: $, as: Encoding): String",
            "The octets, or a string's UTF-8, written in the encoding.",
            call -> new StringValue(encoding(call).encode(octets(call, 0))))
        .over("String", "Bytes");
    family.function(
        "decode(text: String, as: Encoding): Option<String>",
        "The string that encoded text stands for; `none` if it is invalid, or is not UTF-8.",
        call -> {
          BytesValue decoded = decoded(call);
          return Some.orNone(decoded == null ? null : decoded.asUtf8());
        });
    family.function(
        "to_bytes(text: String, as: Encoding): Option<Bytes>",
        "The octets that encoded text stands for, or `none` if it is invalid.",
        call -> Some.orNone(decoded(call)));
    return family;
  }

  /** An argument that is Bytes, or a String for its UTF-8. */
  static byte[] octets(Call call, int parameter) {
    return call.value(parameter) instanceof BytesValue bytes
        ? bytes.value()
        : call.string(parameter).getBytes(StandardCharsets.UTF_8);
  }

  private static ByteEncoding encoding(Call call) {
    return (ByteEncoding) call.value(1);
  }

  private static @Nullable BytesValue decoded(Call call) {
    return encoding(call).decode(call.string(0));
  }

  private static Value decodedOrFail(Call call) {
    BytesValue decoded = decoded(call);
    if (decoded == null) {
      // The text may be a key, so the message shows none of it.
      throw call.failure(
          Kind.INVALID_ARGUMENT,
          "the text is not valid "
              + encoding(call).show()
              + ": the first invalid character is at position "
              + encoding(call).firstInvalid(call.string(0)));
    }
    return decoded;
  }
}
