/** The CSV and TSV codec. */
package dev.hqlbook.format.csv;
