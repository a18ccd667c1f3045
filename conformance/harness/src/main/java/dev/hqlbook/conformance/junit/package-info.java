/** A book as JUnit dynamic tests. */
package dev.hqlbook.conformance.junit;
