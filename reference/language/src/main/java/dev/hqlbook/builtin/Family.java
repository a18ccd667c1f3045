package dev.hqlbook.builtin;

import dev.hqlbook.types.TypeDef;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Collects the declarations of related built-ins. {@link Builtin} says how to write a signature.
 */
public final class Family {
  private final String title;
  public final List<Builtin> builtins = new ArrayList<>();
  public final List<TypeDef> types = new ArrayList<>();

  public Family(String title) {
    this.title = title;
  }

  public Builtin function(String signature, String description, Builtin.Plain body) {
    return add(signature, description, body);
  }

  public Builtin stage(String signature, String description, Builtin.Staged body) {
    return add(signature, description, body);
  }

  public Builtin fold(String signature, String description, Builtin.Folding body) {
    return add(signature, description, body);
  }

  public Builtin constant(String signature, String description, Value value) {
    return function(signature, description, call -> value);
  }

  /** Gives a trait to each built-in declared so far that has one of these names. */
  public void markAll(Builtin.Trait trait, String... names) {
    List<String> marked = List.of(names);
    for (Builtin builtin : builtins) {
      if (marked.contains(builtin.name())) {
        builtin.is(trait);
      }
    }
  }

  /** Lets signatures and programs name a type. */
  public void type(TypeDef def) {
    types.add(def);
  }

  private Builtin add(String signature, String description, Builtin.Body body) {
    Builtin builtin = new Builtin(title, signature, description, body);
    builtins.add(builtin);
    return builtin;
  }
}
