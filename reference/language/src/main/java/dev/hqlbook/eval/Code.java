package dev.hqlbook.eval;

import dev.hqlbook.value.Value;

/** A compiled expression. The frame holds the variables of the function that it is in. */
public interface Code {
  Value run(Value[] frame);
}
