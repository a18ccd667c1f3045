/** The {@code random} module: repeatable samples, shuffles, numbers and UUIDs. */
package dev.hqlbook.library.random;
