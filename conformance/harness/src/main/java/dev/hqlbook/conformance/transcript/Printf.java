package dev.hqlbook.conformance.transcript;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.Session;
import java.io.ByteArrayOutputStream;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The part of POSIX {@code printf} that examples need: escapes, {@code %s} and {@code %%}. */
final class Printf {
  private static final Pattern PIECE =
      Pattern.compile("(?s)\\\\x(\\p{XDigit}{1,2})|\\\\([0-7]{1,3})|\\\\(.)|(%.?)|[^\\\\%]+|\\\\");

  private Printf() {}

  /** Formats the arguments, repeating the format until they run out. */
  static Bytes format(String format, List<String> arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Iterator<String> rest = arguments.iterator();
    boolean consumes = false;
    do {
      for (Matcher piece = PIECE.matcher(format); piece.find(); ) {
        if (piece.group(1) != null) {
          out.write(Integer.parseInt(piece.group(1), 16));
        } else if (piece.group(2) != null) {
          out.write(Integer.parseInt(piece.group(2), 8));
        } else if (piece.group(3) != null && "nrtabfv\\\"".contains(piece.group(3))) {
          out.write("\n\r\t\007\b\f\013\\\"".charAt("nrtabfv\\\"".indexOf(piece.group(3))));
        } else if (piece.group(3) != null && "ceEuU'?".contains(piece.group(3))) {
          throw new CommandError(
              "`"
                  + piece.group()
                  + "` differs from printf to printf; write the character itself, or \\xNN");
        } else if (piece.group().equals("%%")) {
          out.write('%');
        } else if (piece.group().equals("%s")) {
          consumes = true;
          out.writeBytes((rest.hasNext() ? rest.next() : "").getBytes(UTF_8));
        } else if (piece.group(4) != null) {
          throw new CommandError("printf knows `%s` and `%%`, not `" + piece.group() + "`");
        } else {
          out.writeBytes(piece.group().getBytes(UTF_8));
        }
        if (out.size() > Session.OUTPUT_LIMIT) {
          throw new CommandError("printf would print more than an example may");
        }
      }
    } while (consumes && rest.hasNext());
    return Bytes.of(out.toByteArray());
  }
}
