/**
 * The evaluator: a typed tree to Java closures, and running those. Start reading at {@link
 * dev.hqlbook.eval.Interpreter}.
 */
package dev.hqlbook.eval;
