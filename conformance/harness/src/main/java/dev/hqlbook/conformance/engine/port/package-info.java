/** An engine behind a JSON-lines port, and the messages that both of the port's sides use. */
package dev.hqlbook.conformance.engine.port;
