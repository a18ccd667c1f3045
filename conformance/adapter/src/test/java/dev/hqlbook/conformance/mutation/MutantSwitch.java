package dev.hqlbook.conformance.mutation;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.pitest.boot.HotSwapAgent;
import org.pitest.mutationtest.engine.Mutant;
import org.pitest.mutationtest.environment.EnvironmentResetPlugin;
import org.pitest.mutationtest.environment.ResetEnvironment;
import org.pitest.mutationtest.execute.CatchNewClassLoadersTransformer;

/** Takes a mutant out again. PIT never does, since it expects a JVM to serve one class. */
public final class MutantSwitch implements EnvironmentResetPlugin {
  private static volatile Mutant current;
  private static volatile boolean inPlace;

  @Override
  public String description() {
    return "Restores the class of the previous mutant";
  }

  @Override
  public ResetEnvironment make() {
    HotSwapAgent.addTransformer(new PlainRecords());
    return next -> {
      off();
      current = next;
      inPlace = true;
    };
  }

  static boolean isOn() {
    return inPlace;
  }

  static void on() {
    if (current != null) {
      define(current.getBytes());
      inPlace = true;
    }
  }

  static void off() {
    if (inPlace) {
      String file = current.getDetails().getClassName().asInternalName() + ".class";
      try (InputStream original = ClassLoader.getSystemResourceAsStream(file)) {
        define(original.readAllBytes());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      inPlace = false;
    }
  }

  /** This redefines the class in each loader where PIT has put a mutant. */
  private static void define(byte[] code) {
    String name = current.getDetails().getClassName().asInternalName();
    CatchNewClassLoadersTransformer.setMutant(name, code);
  }
}
