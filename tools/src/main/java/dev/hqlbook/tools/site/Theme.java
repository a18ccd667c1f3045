package dev.hqlbook.tools.site;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.List;

/** The templates, styles and scripts, which are resources beside this class. */
final class Theme {
  /** The files of every site's {@code theme/} folder, apart from the pages' scripts. */
  static final List<String> FILES =
      List.of("icon.svg", "layout.css", "content.css", "theme.js", "colour.js");

  static final List<String> SCRIPTS = List.of("page.js", "cards.js", "ranking.js", "search.js");

  private Theme() {}

  /** A template. Its context is made of maps and lists, and a value must be there to be used. */
  static Template template(String name) {
    return Mustache.compiler()
        .withEscaper(Html::escape)
        .withLoader(partial -> new StringReader(read("templates/" + partial + ".mustache")))
        .compile(read("templates/" + name + ".mustache"));
  }

  static String read(String resource) {
    try (InputStream in = requireNonNull(Theme.class.getResourceAsStream(resource), resource)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
