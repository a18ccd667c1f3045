/** The built-ins for numbers. */
package dev.hqlbook.library.number;
