/** Rewrites stale expectations in place, and touches no other byte. */
package dev.hqlbook.conformance.bless;
