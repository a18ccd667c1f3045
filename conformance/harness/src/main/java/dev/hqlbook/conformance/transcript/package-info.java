/** The small shell of a transcript: its syntax and its few commands. */
package dev.hqlbook.conformance.transcript;
