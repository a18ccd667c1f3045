package dev.hqlbook.library.io;

import dev.hqlbook.builtin.CallSite;
import dev.hqlbook.builtin.Resolved;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.format.Format;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.types.Comparability;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.Printer;
import org.jspecify.annotations.Nullable;

/**
 * The typing rules of {@code source}, {@code tap}, {@code target} and {@code sink}. See {@code
 * book/io/reading.md} and {@code book/io/writing.md}.
 */
final class TransferRules {
  static final String CHANNEL_FORMAT = "a channel holds values, not bytes, so it takes no format";

  /** A format as far as the checker knows it. */
  record Known(String name, Type type) {}

  private TransferRules() {}

  static String isOneDocument(String format) {
    return format
        + " is one document, so it is not read one at a time; read it whole with `source`";
  }

  static Type read(CallSite site) {
    site.require(0, IoTypes.READABLE);
    Type endpoint = site.type(0);
    Span place = site.span(0);
    boolean whole = site.name().equals("source");
    Type.Named channel = Types.asSupertype(endpoint, IoTypes.CHANNEL);
    if (channel != null) {
      refuseFormat(site, 1, place);
      return (whole ? Types.SEQ : Types.STREAM).of(channel.argument(0));
    }
    Known format = settleFormat(site, 0, place);
    if (!whole && format.type.isSubtypeOf(IoTypes.WHOLE_FORMAT)) {
      throw site.mismatch(isOneDocument(format.name), place);
    }
    if (whole && endpoint.isSubtypeOf(IoTypes.FILE_END)) {
      throw site.mismatch(
          "the end of a file holds nothing yet; follow what is appended there with `tap`", place);
    }
    if (endpoint.isSubtypeOf(IoTypes.STDIN) && site.invocation().programFromInput()) {
      throw site.mismatch(
          "this program was read from standard input, so standard input holds no data;"
              + " run it from a file",
          site.span());
    }
    if (IoTypes.STDIN.isSubtypeOf(Types.upperBound(endpoint))) {
      site.readsStandardInput();
    }
    Type document =
        format.type.isSubtypeOf(IoTypes.STRING_FORMAT) ? Types.STRING : wanted(site.declared());
    return (whole && endpoint.isSubtypeOf(IoTypes.REPLAYABLE) ? Types.SEQ : Types.STREAM)
        .of(document);
  }

  static Type target(CallSite site) {
    if (Types.isLive(site.type(0))) {
      throw site.mismatch(
          "`target` writes one completed value, and "
              + site.type(0)
              + " may not end; write it piece by piece with `sink`, or bound it with `take(n)`"
              + " first",
          site.span());
    }
    return write(site, site.type(0));
  }

  static Type sink(CallSite site) {
    Type element = Types.element(site.type(0));
    if (element == null) {
      throw site.mismatch("`sink` needs a collection or a stream, not " + site.type(0), site.span())
          .with(Note.HELP, "write one value with `target`");
    }
    return write(site, element);
  }

  private static Type write(CallSite site, Type written) {
    site.require(1, IoTypes.WRITABLE);
    Type.Named channel = Types.asSupertype(site.type(1), IoTypes.CHANNEL);
    if (channel == null) {
      refuseSecret(site, written);
      settleFormat(site, 1, site.span());
      return Types.UNIT;
    }
    refuseFormat(site, 2, site.span());
    if (!written.isSubtypeOf(channel.argument(0))) {
      throw site.mismatch(
          channel + " holds " + channel.argument(0) + ", not " + written, site.span());
    }
    return Types.UNIT;
  }

  /** Refuses to encode a secret key, which would be written as its redacted form and lost. */
  static void refuseSecret(CallSite site, Type written) {
    if (Comparability.holdsSecretKey(written)) {
      throw site.mismatch("a secret key is never written, and this is " + written, site.span());
    }
  }

  private static void refuseFormat(CallSite site, int parameter, Span place) {
    if (site.has(parameter)) {
      throw site.mismatch(CHANNEL_FORMAT, place);
    }
  }

  /** The format that is stated after the endpoint, or else the one that the endpoint implies. */
  static Known settleFormat(CallSite site, int endpoint, Span place) {
    if (site.has(endpoint + 1)) {
      site.require(endpoint + 1, IoTypes.FORMAT);
      return new Known(site.span(endpoint + 1).text(), site.type(endpoint + 1));
    }
    Format format = implied(site, endpoint, place);
    site.supply(endpoint + 1, new ImpliedFormat(format), IoTypes.of(format));
    return new Known(format.name(), IoTypes.of(format));
  }

  private static Format implied(CallSite site, int endpoint, Span place) {
    String step = site.name();
    String path = literalPath(site.resolved(endpoint));
    Format format = null;
    String refusal;
    if (site.type(endpoint).isSubtypeOf(IoTypes.STDIN)) {
      String from = site.invocation().inputFormat();
      format = from == null ? null : Formats.named(from);
      refusal = "`OP` needs a format, `OP(stdin, Json)`, or `--from json` on the command line";
      refusal = refusal.replace("OP", step);
    } else if (path == null) {
      refusal = "`OP` needs a format, `OP(…, Json)`: only a literal file path implies one";
      refusal = refusal.replace("OP", step);
    } else {
      format = Formats.ofPath(path);
      refusal = "the extension of " + Printer.quoted(path) + " implies no format";
      refusal += "; name it: `" + step + "(…, Json)`";
    }
    if (format == null) {
      throw site.mismatch(refusal, place);
    }
    return format;
  }

  /** The P of {@code file("P")}, its end, or {@code files("P")}, where those are the built-ins. */
  private static @Nullable String literalPath(Resolved endpoint) {
    if (!(endpoint instanceof Resolved.Called call)) {
      return null;
    }
    return switch (call.builtin()) {
      case "end", "follow" -> literalPath(call.arguments().get(0));
      case "file", "files" -> call.arguments().get(0).literalText();
      default -> null;
    };
  }

  /** What to read each document as: the record after the pipe, or the declared element type. */
  private static Type wanted(@Nullable Type declared) {
    if (declared == null) {
      return Types.DATA;
    }
    Type element = Types.element(declared);
    Type wanted = element == null ? declared : element;
    boolean isStep =
        declared instanceof Type.Named named && named.def().form() != TypeDef.Form.BUILT_IN;
    boolean readable =
        !wanted.mentions(part -> !(part instanceof Type.Named) || part.equals(Types.ANY));
    return readable && (element != null || isStep) ? wanted : Types.DATA;
  }
}
