/** The YAML codec. */
package dev.hqlbook.format.yaml;
