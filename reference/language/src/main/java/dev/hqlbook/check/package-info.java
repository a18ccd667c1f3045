/**
 * The type checker: a syntax tree to a {@link dev.hqlbook.tree.Typed} one, with each name resolved
 * to a slot and each call to one signature. Start reading at {@link dev.hqlbook.check.Checker}.
 */
package dev.hqlbook.check;
