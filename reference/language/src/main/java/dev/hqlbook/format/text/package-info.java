/** The Lines, Text, Hql and Markdown codecs. */
package dev.hqlbook.format.text;
