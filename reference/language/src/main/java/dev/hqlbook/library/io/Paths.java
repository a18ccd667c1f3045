package dev.hqlbook.library.io;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.io.fs.PathValue;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;

/** Built-ins that split and join paths. They do no I/O. See {@code book/io/paths.md}. */
public final class Paths {
  static final Type.Named PATH = Types.PATH;

  private Paths() {}

  public static Family family() {
    Family family = new Family("Paths");
    family.type(PATH.def());
    family.function(
        "Path(text: String): Path",
        "A path. Paths sort segment by segment.",
        call -> new PathValue(call.string(0)));
    family
        .function(
            "text(path: Path): String",
            "The path as a string.",
            call -> new StringValue(path(call).text()))
        .is(Builtin.Trait.FIELD);
    family.function(
        "join(path: Path, more: String): Path",
        "The path with more segments after it.",
        call -> path(call).join(call.string(1)));
    family.function(
        "name(path: Path): String",
        "The last segment.",
        call -> new StringValue(path(call).name()));
    family.function(
        "stem(path: Path): String",
        "The last segment without its extension.",
        call -> new StringValue(path(call).stem()));
    family.function(
        "extension(path: Path): Option<String>",
        "What follows the last dot of the name, unless that dot begins it.",
        call -> {
          String extension = path(call).extension();
          return extension == null ? Empty.NONE : new Some(new StringValue(extension));
        });
    family.function(
        "parent(path: Path): Option<Path>",
        "The path without its last segment, if anything is left.",
        call -> Some.orNone(path(call).parent()));
    // These are made by `io.fs`, and a program may name them without importing it.
    family.type(Folders.ENTRY);
    family.type(TypeDef.builtIn("Folder", IoTypes.REPLAYABLE).def());
    family.type(TypeDef.builtIn("Glob").def());
    return family;
  }

  /** The text of a String or a Path. */
  static String text(Value path) {
    return path instanceof PathValue value ? value.text() : ((StringValue) path).value();
  }

  private static PathValue path(Call call) {
    return (PathValue) call.value(0);
  }
}
