package dev.hqlbook.tools.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hqlbook.conformance.book.Escapes;
import java.io.BufferedOutputStream;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;

/**
 * Where a command of {@code hql-book} prints.
 *
 * @param interactive whether a person watches, so that lines may be redrawn
 */
record Terminal(PrintStream out, PrintStream err, boolean interactive, boolean colour) {
  /** The process's own streams, in UTF-8 whatever the locale. */
  static Terminal system() {
    boolean interactive = isTerminal() && !"dumb".equals(System.getenv("TERM"));
    boolean colour = interactive && System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
    return new Terminal(
        stream(FileDescriptor.out), stream(FileDescriptor.err), interactive, colour);
  }

  /** Prints an error in the user's input, without a stack trace. */
  void complain(Exception fault) {
    String message = Escapes.forLog(String.valueOf(fault.getMessage()));
    message.lines().forEach(line -> err.println("hql-book: " + line));
  }

  /**
   * Whether output goes to a terminal. Java 22 to 24 have a console even when redirected, so it is
   * asked.
   */
  @SuppressWarnings("SystemConsoleNull")
  private static boolean isTerminal() {
    Console console = System.console();
    try {
      return console != null && (Boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException e) {
      return true;
    }
  }

  private static PrintStream stream(FileDescriptor descriptor) {
    return new PrintStream(new BufferedOutputStream(new FileOutputStream(descriptor)), true, UTF_8);
  }
}
