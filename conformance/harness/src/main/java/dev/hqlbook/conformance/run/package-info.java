/** Runs examples on an engine, judges them, and holds the verdicts against a baseline. */
package dev.hqlbook.conformance.run;
