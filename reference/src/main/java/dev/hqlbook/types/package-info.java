/**
 * Types, and the two relations between them: which passes as which, and what two have in common.
 */
package dev.hqlbook.types;
