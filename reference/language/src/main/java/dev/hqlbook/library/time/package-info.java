/** The constructors of the four time types, and the {@code time} module. */
package dev.hqlbook.library.time;
