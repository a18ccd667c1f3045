/**
 * Lazy values and the steps over them: a {@link dev.hqlbook.stream.Flow} pushes each value through
 * its stages into a fold.
 */
package dev.hqlbook.stream;
