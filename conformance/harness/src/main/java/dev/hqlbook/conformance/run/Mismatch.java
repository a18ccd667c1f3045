package dev.hqlbook.conformance.run;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a step differed from the book. Its texts are printable and of bounded size.
 *
 * @param file the file of that line if, through an include, it is not the {@link Result#file}
 * @param line the first line that was not met
 * @param summary one line that names the part, such as {@code the status is 0, not 1}
 * @param diff lines that start with {@code -} (the book), {@code +} (the engine) or a space, each
 *     ending in a line feed; empty for the status
 */
public record Mismatch(Part part, @Nullable String file, int line, String summary, String diff) {
  /** One in the example's own file. */
  public Mismatch(Part part, int line, String summary, String diff) {
    this(part, null, line, summary, diff);
  }

  /** What differed. */
  public enum Part {
    OUTPUT,
    ERROR,
    STATUS,
    FILE,
    /** A path was made, changed or removed, and the example does not account for it. */
    DIRECTORY;

    /** The name in lower case. */
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
