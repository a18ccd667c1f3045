package dev.hqlbook;

import dev.hqlbook.host.Host;
import dev.hqlbook.session.Driver;
import java.util.Set;

/**
 * Programs on one host, each of which sees the bindings of those before it, as in the REPL. Results
 * go to the host's standard output, and diagnostics to its standard error. One thread at a time may
 * use it.
 */
public final class Session {
  private final Driver driver;

  /** A session with no bindings yet. */
  public Session(Host host, Settings settings) {
    driver = new Driver(host, settings.options()).keepingBindings();
  }

  /**
   * Prints a program's effects and type, and opens no endpoint.
   *
   * @param origin what diagnostics call the program
   * @return whether there was no error
   */
  public boolean check(String origin, String program) {
    return driver.check(origin, program);
  }

  /**
   * Checks a program and, if it is sound, runs it and prints its result.
   *
   * @param origin what diagnostics call the program
   * @return whether there was no error or failure; a stop, or a closed output, is neither
   */
  public boolean run(String origin, String program) {
    return driver.run(origin, program);
  }

  /** The names that the programs so far have bound or declared. */
  public Set<String> names() {
    return driver.names();
  }
}
