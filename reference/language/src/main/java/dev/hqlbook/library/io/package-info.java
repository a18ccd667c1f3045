/** The built-ins for endpoints, formats, paths and the environment. */
package dev.hqlbook.library.io;
