package dev.hqlbook.tools.site;

/** Why a site cannot be built or written: one problem a line, each with its place. */
public final class SiteException extends Exception {
  SiteException(String message) {
    super(message);
  }
}
