/** Text to a tree: the lexer, the parser and the sealed types that they produce. */
package dev.hqlbook.syntax;
