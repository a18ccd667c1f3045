/** Places in a program, diagnostics as values, and their text and JSON forms. */
package dev.hqlbook.diagnostic;
