/** The JSON and JSON Lines codecs. */
package dev.hqlbook.format.json;
