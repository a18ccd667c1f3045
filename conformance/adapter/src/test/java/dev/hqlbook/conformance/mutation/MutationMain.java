package dev.hqlbook.conformance.mutation;

import java.util.Map;
import org.pitest.mutationtest.build.MutationGrouperFactory;
import org.pitest.mutationtest.commandline.OptionsParser;
import org.pitest.mutationtest.commandline.ParseResult;
import org.pitest.mutationtest.commandline.PluginFilter;
import org.pitest.mutationtest.config.PluginServices;
import org.pitest.mutationtest.config.SettingsFactory;
import org.pitest.mutationtest.tooling.EntryPoint;

/** PIT's command line with {@link SharedJvm}, which neither it nor PIT's Maven goal can load. */
public final class MutationMain {
  private MutationMain() {}

  public static void main(String[] arguments) throws Exception {
    PluginServices plugins = PluginServices.makeForContextLoader();
    ParseResult parsed = new OptionsParser(new PluginFilter(plugins)).parse(arguments);
    if (!parsed.isOk()) {
      throw new IllegalArgumentException(parsed.getErrorMessage().orElseThrow());
    }
    SettingsFactory settings =
        new SettingsFactory(parsed.getOptions(), plugins) {
          @Override
          public MutationGrouperFactory getMutationGrouper() {
            return new SharedJvm();
          }
        };
    Exception failure =
        new EntryPoint()
            .execute(null, parsed.getOptions(), settings, Map.of())
            .getError()
            .orElse(null);
    if (failure != null) {
      throw failure;
    }
  }
}
