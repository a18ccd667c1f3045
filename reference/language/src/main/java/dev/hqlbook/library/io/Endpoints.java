package dev.hqlbook.library.io;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.CallSite;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.format.compression.Compression;
import dev.hqlbook.io.Channel;
import dev.hqlbook.io.FileList;
import dev.hqlbook.io.NamedFile;
import dev.hqlbook.io.StandardInput;
import dev.hqlbook.io.StandardOutput;
import dev.hqlbook.io.follow.FileEnd;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Value;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Built-ins that name the endpoints that a program reads and writes. Making an endpoint does no
 * I/O. See {@code book/io/reading.md}, {@code book/io/writing.md} and {@code book/io/channels.md}.
 */
public final class Endpoints {
  private Endpoints() {}

  public static Family family() {
    Family family = new Family("Endpoints");
    for (Type.Named type :
        List.of(
            IoTypes.READABLE,
            IoTypes.REPLAYABLE,
            IoTypes.WRITABLE,
            IoTypes.STDIN,
            IoTypes.STDOUT,
            IoTypes.STDERR,
            IoTypes.FILE,
            IoTypes.FILES,
            IoTypes.FILE_END)) {
      family.type(type.def());
    }
    family.type(IoTypes.CHANNEL);
    family.constant(
        "stdin: Stdin", "Standard input, which is read as it arrives.", StandardInput.STDIN);
    family.constant("stdout: Stdout", "Standard output.", StandardOutput.STDOUT);
    family.constant("stderr: Stderr", "Standard error.", StandardOutput.STDERR);
    family
        .function(
            "file(path: $, *, encoding?: String, compression?: String, atomic: Bool = false): File",
            "A file, which a write replaces. Its text is UTF-8 unless `encoding` names another."
                + " `compression` is \"gzip\", \"zstd\" or \"none\", and goes by the extension if"
                + " left out. With `atomic`, a `sink` replaces the file only once it has ended.",
            Endpoints::file)
        .over("String", "Path")
        .refinedBy(Endpoints::refuseUrl);
    family
        .function(
            "end(file: File): FileEnd",
            "The end of a file: a write appends there, and `tap` follows it.",
            call -> new FileEnd((NamedFile) call.value(0), /* fromStart= */ false))
        .is(Builtin.Trait.FIELD);
    family.function(
        "follow(file: File): FileEnd",
        "As `.end`, but `tap` reads what the file already holds before it follows.",
        call -> new FileEnd((NamedFile) call.value(0), /* fromStart= */ true));
    family.function(
        "files(glob: String, *, encoding?: String, name_key?: String): Files",
        "The files that fit a pattern such as \"logs/**/*.csv\", read one after another by path."
            + " It fails if none does. `name_key` adds its file's path to each record.",
        call -> new FileList.Matching(call.string(0), encoding(call), text(call, 2)));
    family.function(
        "files(files: Seq<File>, *, name_key?: String): Files",
        "These files, read one after another.",
        call ->
            new FileList.Listed(
                call.elements(0).toList().stream().map(NamedFile.class::cast).toList(),
                text(call, 1)));
    family
        .function(
            "Channel<T>(name: String): Channel<T>",
            "A list of up to a million values that lasts one evaluation. One name is one channel.",
            call ->
                Channel.named(call.run().io(), call.string(0), call.site().result().parts().get(0)))
        .refinedBy(Endpoints::requireElementType);
    return family;
  }

  private static Value file(Call call) {
    String path = Paths.text(call.value(0));
    if (path.contains("://") && !call.run().invocation().hasUrls()) {
      throw call.failure(Kind.INVALID_ARGUMENT, isUrl(path));
    }
    Compression compression = call.has(2) ? Compression.named(call.string(2)) : null;
    if (call.has(2) && compression == null) {
      throw call.invalid(2, "a compression is \"gzip\", \"zstd\" or \"none\"");
    }
    return new NamedFile(path, compression, encoding(call), call.bool(3));
  }

  private static @Nullable String text(Call call, int parameter) {
    return call.has(parameter) ? call.string(parameter) : null;
  }

  private static @Nullable Charset encoding(Call call) {
    try {
      return call.has(1) ? Charset.forName(call.string(1)) : null;
    } catch (IllegalArgumentException unknown) {
      throw call.invalid(1, "no encoding is called " + Printer.quoted(call.string(1)));
    }
  }

  private static Type refuseUrl(CallSite site) {
    String path = site.resolved(0).literalText();
    if (path != null && path.contains("://") && !site.invocation().hasUrls()) {
      throw site.mismatch(isUrl(path), site.span());
    }
    return site.result();
  }

  private static String isUrl(String path) {
    return Printer.quoted(path) + " is a URL, not a file";
  }

  /**
   * Rejects a channel whose element type has a type parameter, since values do not carry their
   * types.
   */
  private static Type requireElementType(CallSite site) {
    Type element = site.result().parts().get(0);
    if (element.equals(Types.NEVER) || element.mentions(part -> part instanceof Type.Variable)) {
      throw site.mismatch(
          "a channel names the one type that it holds, as in `Channel<Int>(…)`", site.span());
    }
    return site.result();
  }
}
