package dev.hqlbook.rule;

import dev.hqlbook.rolling.ClosedFile;
import dev.hqlbook.rolling.Properties;
import dev.hqlbook.rolling.RollingHook;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A hook from outside the product. It notes each call, and fails on a file of one record. */
public final class DiaryHook implements RollingHook {
  private final StringBuilder calls = new StringBuilder();
  private Path diary;

  @Override
  public String name() {
    return "diary";
  }

  @Override
  public void setUp(Properties properties, Context context) {
    diary = context.reserve(properties.required("into"));
    calls.append("set up\n");
  }

  @Override
  public void fileClosed(ClosedFile file) throws IOException {
    calls.append(file.path() + " " + Files.readString(file.path()) + "\n");
    if (file.records() == 1) {
      throw new IllegalStateException("too few");
    }
  }

  @Override
  public void close() throws IOException {
    Files.writeString(diary, calls);
  }
}
