/**
 * A book as a static site. {@link dev.hqlbook.tools.site.SiteBuilder} makes the files in memory,
 * and {@link dev.hqlbook.tools.site.SiteFolder} writes them.
 */
package dev.hqlbook.tools.site;
