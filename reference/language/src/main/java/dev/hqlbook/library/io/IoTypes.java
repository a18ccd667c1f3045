package dev.hqlbook.library.io;

import static dev.hqlbook.types.TypeDef.builtIn;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.format.Format;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Type.Named;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import java.util.List;
import java.util.Set;

/** The types of endpoints and formats. */
public final class IoTypes {
  static final Named READABLE = builtIn("Readable");
  static final Named REPLAYABLE = builtIn("Replayable", READABLE);
  static final Named WRITABLE = builtIn("Writable");
  static final Named STDIN = builtIn("Stdin", READABLE);
  static final Named STDOUT = builtIn("Stdout", WRITABLE);
  static final Named STDERR = builtIn("Stderr", WRITABLE);
  static final Named FILE = builtIn("File", REPLAYABLE, WRITABLE);
  static final Named FILES = builtIn("Files", REPLAYABLE);
  static final Named FILE_END = builtIn("FileEnd", READABLE, WRITABLE);

  private static final Type.Variable T = new Type.Variable("T", Types.ANY);

  static final TypeDef CHANNEL =
      new TypeDef("Channel", TypeDef.Form.BUILT_IN, List.of(T))
          .withSupertypes(List.of(READABLE, WRITABLE))
          .withInvariant(Set.of(T));

  /** Any format. Its documents are known only to be Data. */
  static final Named FORMAT = builtIn("Format");

  /** A format whose documents are Strings. */
  static final Named STRING_FORMAT = builtIn("StringFormat", FORMAT);

  /** A format whose whole input is one String. */
  static final Named WHOLE_FORMAT = builtIn("WholeFormat", STRING_FORMAT);

  private IoTypes() {}

  /** Whether a call is of {@code sink} or {@code target}, with an endpoint that may be a file. */
  public static boolean writesFile(Builtin builtin, Call.Site site) {
    return Set.of("sink", "target").contains(builtin.name())
        && !(site.argumentTypes().get(1) instanceof Named endpoint
            && List.of(STDOUT.def(), STDERR.def(), CHANNEL).contains(endpoint.def()));
  }

  static Named of(Format format) {
    return format.isOneDocument() ? WHOLE_FORMAT : format.givesStrings() ? STRING_FORMAT : FORMAT;
  }
}
