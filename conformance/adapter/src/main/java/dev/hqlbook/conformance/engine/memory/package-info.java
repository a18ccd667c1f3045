/** The reference interpreter in this JVM. No other package of the harness may import it. */
package dev.hqlbook.conformance.engine.memory;
