/** A quick look at whether an engine is well connected, apart from whether it is right. */
package dev.hqlbook.conformance.smoke;
