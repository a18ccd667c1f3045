/** The built-ins for strings, and conversions to and from text. */
package dev.hqlbook.library.text;
