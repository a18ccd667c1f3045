package dev.hqlbook.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.UTF8StreamJsonParser;
import com.fasterxml.jackson.core.sym.ByteQuadsCanonicalizer;
import dev.hqlbook.format.bytes.Swar;
import dev.hqlbook.format.data.JsonString;
import dev.hqlbook.value.StringValue;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Jackson's parser with a fast path for strings, for input that is already validated as UTF-8. A
 * string with no escape is not decoded: its bytes are copied or skipped. Jackson handles every
 * other string, and every error.
 *
 * <p>Jackson's public API gives a string only as characters, which makes re-encoding markedly
 * slower. So this class uses protected members: it reads the input buffer and its offsets, advances
 * {@code _inputPtr} and clears {@code _tokenIncomplete}. {@code JsonTokensTest} compares it with
 * the unmodified parser, to catch an upgrade that changes their meaning.
 */
final class JsonTokens extends UTF8StreamJsonParser {
  /** Jackson's own limits are lifted, because ours have messages that we control. */
  static final JsonFactory FACTORY =
      new Factory(
          new JsonFactoryBuilder()
              .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
              .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
              .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
              .streamReadConstraints(
                  StreamReadConstraints.builder()
                      .maxNestingDepth(Integer.MAX_VALUE)
                      .maxNumberLength(Integer.MAX_VALUE)
                      .maxStringLength(Integer.MAX_VALUE)
                      .maxNameLength(Integer.MAX_VALUE)
                      .build()));

  private JsonTokens(
      IOContext context, int features, InputStream in, ByteQuadsCanonicalizer names) {
    super(context, features, in, null, names, context.allocReadIOBuffer(), 0, 0, 0, true);
  }

  static JsonTokens of(InputStream in) throws IOException {
    return (JsonTokens) FACTORY.createParser(in);
  }

  /** How many bytes the parser has moved past. */
  long consumed() {
    return _currInputProcessed + _inputPtr;
  }

  /** The string whose token was just read, taken from {@code shared} if it is short. */
  StringValue string(@Nullable ShortStrings shared) throws IOException {
    int from = _inputPtr;
    if (!skipUnescaped()) {
      return new StringValue(getText());
    }
    int length = _inputPtr - 1 - from;
    return shared != null && length <= Long.BYTES
        ? shared.of(_inputBuffer, from, length)
        : JsonString.of(Arrays.copyOfRange(_inputBuffer, from, from + length));
  }

  @Override
  protected void _skipString() throws IOException {
    if (!skipUnescaped()) {
      super._skipString();
    }
  }

  /**
   * Moves past the closing quote, if it is buffered and no escape or control character precedes it.
   */
  private boolean skipUnescaped() {
    byte[] buffer = _inputBuffer;
    for (int at = _inputPtr; at < _inputEnd && at <= buffer.length - Long.BYTES; at += Long.BYTES) {
      long word = Swar.at(buffer, at);
      long marks = Swar.equalTo(word, '"') | Swar.equalTo(word, '\\') | Swar.below(word, ' ');
      if (marks != 0) {
        int end = at + Swar.first(marks);
        if (end >= _inputEnd || buffer[end] != '"') {
          return false;
        }
        _inputPtr = end + 1;
        _tokenIncomplete = false;
        return true;
      }
    }
    return false;
  }

  private static final class Factory extends JsonFactory {
    Factory(JsonFactoryBuilder options) {
      super(options);
    }

    /**
     * Skips encoding detection, which would wait for four bytes when a document may have only two.
     */
    @Override
    protected JsonParser _createParser(InputStream in, IOContext context) {
      ByteQuadsCanonicalizer names = _byteSymbolCanonicalizer.makeChild(_factoryFeatures);
      return new JsonTokens(context, _parserFeatures, in, names);
    }
  }
}
