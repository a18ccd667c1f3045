/** How scalars are spelt as text, and where a string came from. */
package dev.hqlbook.value.text;
