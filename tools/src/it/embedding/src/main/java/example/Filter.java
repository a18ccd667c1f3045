package example;

import dev.hqlbook.Hql;
import dev.hqlbook.Program;
import dev.hqlbook.host.Host;
import java.util.List;
import java.util.Map;

/** Finds the cheap items in a host's price list. The program is checked once, for all threads. */
public final class Filter {
  private static final Program CHEAP =
      Hql.compile(
          "source(file(\"prices.csv\")) | filter(row => row.cents <= most) | map(row => row.item)",
          "most: Int");

  private Filter() {}

  /** The items that cost at most so much. If the run fails, the exception has its diagnostics. */
  public static List<?> cheap(Host host, int cents) {
    return CHEAP.run(host, Map.of("most", cents)).value(List.class);
  }
}
