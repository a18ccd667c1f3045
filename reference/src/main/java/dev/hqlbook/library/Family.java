package dev.hqlbook.library;

import dev.hqlbook.types.TypeDef;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Collects the declarations of related built-ins. {@link Builtin} says how to write a signature.
 */
final class Family {
  private final String title;
  final List<Builtin> builtins = new ArrayList<>();
  final List<TypeDef> types = new ArrayList<>();

  Family(String title) {
    this.title = title;
  }

  Builtin function(String signature, String description, Builtin.Plain body) {
    return add(signature, description, body);
  }

  Builtin stage(String signature, String description, Builtin.Staged body) {
    return add(signature, description, body);
  }

  Builtin fold(String signature, String description, Builtin.Folding body) {
    return add(signature, description, body);
  }

  Builtin constant(String signature, String description, Value value) {
    return function(signature, description, call -> value);
  }

  /** Lets signatures and programs name a type. */
  void type(TypeDef def) {
    types.add(def);
  }

  private Builtin add(String signature, String description, Builtin.Body body) {
    Builtin builtin = new Builtin(title, signature, description, body);
    builtins.add(builtin);
    return builtin;
  }
}
