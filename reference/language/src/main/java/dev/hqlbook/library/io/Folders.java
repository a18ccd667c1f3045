package dev.hqlbook.library.io;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.io.Folder;
import dev.hqlbook.io.fs.Glob;
import dev.hqlbook.io.fs.PathValue;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.TypeDef.Field;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The built-ins of {@code import io.fs}, which list directories and match globs. See {@code
 * book/io/paths.md}.
 */
public final class Folders {
  static final TypeDef ENTRY =
      new TypeDef("Entry", TypeDef.Form.RECORD, List.of())
          .withFields(
              List.of(
                  new Field("path", Paths.PATH, false),
                  new Field("name", Types.STRING, false),
                  new Field("kind", Types.STRING, false),
                  new Field("size", Types.INT, true),
                  new Field("modified", Types.INT, true)));

  private Folders() {}

  public static Family family() {
    Family family = new Family("Folders");
    family
        .function(
            "folder(path: $): Folder",
            "A folder. `source` and `tap` read the files directly in it, by name, but for dot"
                + " files.",
            call -> new Folder(new PathValue(Paths.text(call.value(0)))))
        .over("String", "Path");
    family.function(
        "Glob(pattern: String): Glob",
        "A pattern over paths: `*` within a segment, `**` for any number of segments, `?`, `[ab]`,"
            + " `[a-z]` and `[!a]`.",
        call -> new Glob(call.string(0)));
    family.function(
        "matches(glob: Glob, path: Path): Bool",
        "Whether the whole path fits the pattern.",
        call -> BoolValue.of(((Glob) call.value(0)).matches((PathValue) call.value(1))));
    effect(
        family,
        "entries(folder: Folder): Seq<Entry>",
        "What is directly in the folder, by name, dot files included.",
        call -> list(call, 1, path -> true));
    effect(
        family,
        "walk(folder: Folder): Seq<Entry>",
        "All that is below the folder, each folder before its contents. Links are not followed.",
        call -> list(call, Integer.MAX_VALUE, path -> true));
    effect(
        family,
        "glob(folder: Folder, pattern: Glob): Seq<Entry>",
        "The entries of `walk` whose path from the folder fits the pattern.",
        call -> list(call, ((Glob) call.value(1)).depth(), ((Glob) call.value(1))::matches));
    effect(
        family,
        "exists(path: Path): Bool",
        "Whether a file, folder or link is there.",
        call -> BoolValue.of(entryAt(call) != null));
    effect(
        family,
        "entry(path: Path): Option<Entry>",
        "What is there, if anything.",
        call -> Some.orNone(entryAt(call)));
    effect(
        family,
        "working_dir(): Path",
        "The directory where the command was typed.",
        call -> new PathValue(call.run().host().workingDirectory().toString()));
    return family;
  }

  private static void effect(Family family, String signature, String text, Builtin.Plain body) {
    family.function(signature, text, body).is(Builtin.Trait.EFFECTFUL);
  }

  private static Value list(Call call, int depth, Predicate<PathValue> wanted) {
    Folder folder = (Folder) call.value(0);
    List<Value> entries = new ArrayList<>();
    for (Folder.Entry found : folder.list(call.run().io(), depth)) {
      if (wanted.test(found.relative())) {
        entries.add(entry(folder.path().join(found.relative().text()), found.attributes()));
      }
    }
    return new ListValue(entries);
  }

  private static @Nullable Value entryAt(Call call) {
    PathValue path = (PathValue) call.value(0);
    call.run().io().waiting().flush();
    BasicFileAttributes found =
        path.text().isEmpty() ? null : Folder.inspect(call.run().io(), path);
    return found == null ? null : entry(path, found);
  }

  private static Value entry(PathValue path, BasicFileAttributes found) {
    String kind = found.isSymbolicLink() ? "link" : found.isDirectory() ? "folder" : "file";
    return RecordValue.of(
        ENTRY,
        path,
        new StringValue(path.name()),
        new StringValue(kind),
        found.isRegularFile() ? new Some(new IntValue(found.size())) : Empty.NONE,
        new Some(new IntValue(found.lastModifiedTime().toMillis())));
  }
}
