package dev.hqlbook.conformance.run;

import dev.hqlbook.conformance.book.Step;
import dev.hqlbook.conformance.engine.EngineFailure;
import dev.hqlbook.conformance.engine.Output;
import dev.hqlbook.conformance.engine.Session;
import dev.hqlbook.conformance.engine.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Copies the directories of examples to where they outlast the run, for {@code --keep}. */
public final class KeptDirectories {
  private static final int LONGEST_NAME = 60;

  private final boolean passesToo;
  private final Map<String, String> outcomes = new ConcurrentHashMap<>();
  private @Nullable Path folder;

  /** Keeps those of failed examples and, with {@code passesToo}, of the others. */
  public KeptDirectories(boolean passesToo) {
    this.passesToo = passesToo;
  }

  /** Keeps the directory of the example whose run it observes. */
  public Observer observer(String id) {
    return new Observer() {
      @Override
      public void differed(Step step, Output output) {}

      @Override
      public void ended(Session session, boolean failed) {
        if (failed || passesToo) {
          outcomes.put(id, keep(id, session));
        }
      }
    };
  }

  /** Where an example's directory was kept, or why it could not be. */
  public Optional<String> outcome(String id) {
    return Optional.ofNullable(outcomes.get(id));
  }

  /** The folder of all the copies, once there is one. */
  public synchronized Optional<Path> folder() {
    return Optional.ofNullable(folder);
  }

  private String keep(String id, Session session) {
    try {
      Workspace files = session.files();
      Path target = newDirectory(id);
      files.copyTo(target);
      return target.toString();
    } catch (IOException e) {
      return "not all, since the files cannot be copied: " + e.getMessage();
    } catch (EngineFailure e) {
      return "not all, since the engine does not give its files";
    }
  }

  private synchronized Path newDirectory(String id) throws IOException {
    if (folder == null) {
      folder = Files.createTempDirectory("hql-book-kept-");
    }
    String plain = id.replaceAll("\\.h?md#|[^A-Za-z0-9_]+", "-");
    String name =
        plain.substring(Math.max(0, plain.length() - LONGEST_NAME)).replaceFirst("^-+", "");
    Path target = folder.resolve(name);
    for (int n = 2; Files.exists(target); n++) {
      target = folder.resolve(name + "." + n);
    }
    return Files.createDirectory(target);
  }
}
