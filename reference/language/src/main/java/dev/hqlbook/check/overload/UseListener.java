package dev.hqlbook.check.overload;

import dev.hqlbook.tree.Typed;
import dev.hqlbook.types.Inference;
import dev.hqlbook.types.Type;

/** Hears what each call asks of its arguments, to infer the types of holes and of parameters. */
public interface UseListener {
  /** The argument stands for a parameter of type {@code declared}, under this inference. */
  void noteUse(Typed argument, Type declared, Inference inference);
}
