package dev.hqlbook.tools.site;

/** HTML under construction. Only {@link #markup} takes text as it is; the rest escape it. */
final class Html {
  private final StringBuilder out;

  Html() {
    this(new StringBuilder());
  }

  Html(StringBuilder out) {
    this.out = out;
  }

  static String escape(String text) {
    return new Html().text(text).toString();
  }

  Html markup(String markup) {
    out.append(markup);
    return this;
  }

  /** Text that is safe in an element and in a double-quoted attribute. */
  Html text(String text) {
    int copied = 0;
    for (int i = 0; i < text.length(); i++) {
      String entity =
          switch (text.charAt(i)) {
            case '&' -> "&amp;";
            case '<' -> "&lt;";
            case '>' -> "&gt;";
            case '"' -> "&quot;";
            default -> "";
          };
      if (!entity.isEmpty()) {
        out.append(text, copied, i).append(entity);
        copied = i + 1;
      }
    }
    return markup(text.substring(copied));
  }

  /** Opens an element. The attributes are names and values in turn. */
  Html open(String tag, String... attributes) {
    out.append('<').append(tag);
    for (int i = 0; i < attributes.length; i += 2) {
      markup(" ").markup(attributes[i]).markup("=\"").text(attributes[i + 1]).markup("\"");
    }
    return markup(">");
  }

  Html close(String tag) {
    out.append("</").append(tag).append('>');
    return this;
  }

  Html element(String tag, String text, String... attributes) {
    return open(tag, attributes).text(text).close(tag);
  }

  @Override
  public String toString() {
    return out.toString();
  }
}
