/**
 * Checks short functions such as {@code .days > 14}: makes each an ordinary lambda, and inserts the
 * conversions by which Data inside it is used as what it holds.
 */
package dev.hqlbook.check.shortform;
