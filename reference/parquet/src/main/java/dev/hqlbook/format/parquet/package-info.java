/** The Parquet codec, which the language finds as a service. */
package dev.hqlbook.format.parquet;
