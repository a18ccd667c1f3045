/** Rewriting a file in place: matching new values to old ones, in any format. */
package dev.hqlbook.format.rewrite;
