package dev.hqlbook.builtin;

import dev.hqlbook.types.TypeDef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The built-ins as the checker sees them: a prelude, which needs no import, and modules. */
public interface Library {
  /** The built-ins that syntax stands for, which have no name of their own. */
  enum Implied {
    INDEX,
    SLICE,
    SLICE_STREAM,
    READ_ONE,
    READ_EACH
  }

  /** A module of built-ins, under its own name. */
  record Contents(String name, List<Builtin> builtins, List<TypeDef> types) {}

  /** The prelude's built-ins of this name, in the order in which a call tries them. */
  List<Builtin> prelude(String name);

  /** The names that the prelude declares, family by family. */
  List<String> preludeNames();

  @Nullable TypeDef preludeType(String name);

  /** A type of the prelude or of any module, as a built-in's signature may name it. */
  @Nullable TypeDef type(String name);

  /** Loads a module, if there is one of this name. */
  @Nullable Contents module(String name);

  /** The built-ins of this name in every module, loading only the modules that have one. */
  List<Builtin> inModules(String name);

  Builtin implied(Implied implied);

  Builtin coercion(Coercion coercion);

  /** Whether this call of a built-in may write a file. */
  boolean writesFile(Builtin builtin, Call.Site site);
}
