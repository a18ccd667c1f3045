/** Endpoints, the one place where a program waits, and the rules that keep files whole. */
package dev.hqlbook.io;
