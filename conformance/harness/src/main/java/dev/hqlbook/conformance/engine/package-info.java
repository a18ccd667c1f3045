/**
 * Every engine seen the same way: arguments, input and files in; output, a status and files out.
 */
package dev.hqlbook.conformance.engine;
