/** The built-ins for Option, Result and type tests. */
package dev.hqlbook.library.core;
