/** An engine that is a program, started once for each command. */
package dev.hqlbook.conformance.engine.command;
