/** The interpreter's one door to the world, and the real world behind it. */
package dev.hqlbook.host;
