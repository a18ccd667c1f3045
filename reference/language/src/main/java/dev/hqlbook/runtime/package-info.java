/** The thread on which a program runs, with its stack, its limits and its checkpoint. */
package dev.hqlbook.runtime;
