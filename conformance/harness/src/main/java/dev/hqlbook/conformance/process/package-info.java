/** Child processes that can be ended together with all that they started. */
package dev.hqlbook.conformance.process;
