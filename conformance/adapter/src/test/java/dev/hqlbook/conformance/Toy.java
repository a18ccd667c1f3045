package dev.hqlbook.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.hqlbook.diagnostic.Stopped;
import dev.hqlbook.host.Host;
import dev.hqlbook.host.Wait;
import dev.hqlbook.runtime.Guard;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;

/** An interpreter of one order a line, which prints any bytes and misbehaves on request. */
final class Toy {
  private Toy() {}

  static int run(List<String> arguments, Host host) {
    try {
      if (arguments.get(0).equals("check")) {
        print(host, "checked " + String.join(" ", arguments) + ": ");
        copyInput(host);
        return 0;
      }
      String program = arguments.get(arguments.get(0).equals("eval") ? 1 : 0);
      for (String line : program.lines().map(String::strip).toList()) {
        String[] parts = (line + " ").split(" ", 2);
        if (parts[0].equals("exit")) {
          return Integer.parseInt(parts[1].strip());
        }
        obey(parts[0], parts[1].strip(), arguments, host);
      }
      return 0;
    } catch (Stopped e) {
      return 143;
    } catch (IOException e) {
      return "Broken pipe".equals(e.getMessage()) ? 0 : complain(host, e);
    }
  }

  private static void obey(String order, String text, List<String> arguments, Host host)
      throws IOException {
    switch (order) {
      case "out" -> print(host, text.translateEscapes());
      case "err" -> host.stderr().write(text.translateEscapes().getBytes(UTF_8));
      case "out-hex" -> host.stdout().write(HexFormat.of().parseHex(text));
      case "err-hex" -> host.stderr().write(HexFormat.of().parseHex(text));
      case "arguments" -> print(host, arguments.subList(2, arguments.size()) + "\n");
      case "variable" -> print(host, host.environment().get(text) + "\n");
      case "now" -> print(host, host.now() + "\n");
      case "age" ->
          print(host, host.now() - Files.getLastModifiedTime(file(host, text)).toMillis() + "\n");
      case "append" -> {
        String[] parts = text.split(" ", 2);
        try (OutputStream out = host.write(file(host, parts[0]), CREATE, APPEND)) {
          out.write(parts[1].translateEscapes().getBytes(UTF_8));
        }
      }
      case "copy" -> copyInput(host);
      case "sleep" -> sleep(host, Long.parseLong(text));
      case "tick" -> {
        while (true) {
          sleep(host, Long.parseLong(text));
          print(host, host.now() % 1_000_000 + "\n");
        }
      }
      case "watch" -> {
        while (!Files.exists(file(host, text))) {
          park(host, new Wait(false, true, Wait.NEVER));
        }
      }
      case "spin" -> {
        while (true) {
          Guard.poll();
        }
      }
      case "flood" -> {
        while (true) {
          print(host, (text + "\n").repeat(4096));
        }
      }
      case "throw" -> throw new IllegalStateException(text);
      case "" -> {}
      default -> throw new IOException("no such order: " + order);
    }
  }

  private static void copyInput(Host host) throws IOException {
    byte[] buffer = new byte[3];
    for (int count = 0; count >= 0; count = host.readInput(buffer, 0, buffer.length)) {
      host.stdout().write(buffer, 0, count);
      park(host, new Wait(true, false, count > 0 ? 0 : Wait.NEVER));
    }
  }

  private static void sleep(Host host, long millis) {
    for (long end = host.now() + millis; host.now() < end; ) {
      park(host, new Wait(false, false, end));
    }
  }

  private static void park(Host host, Wait wait) {
    host.await(wait);
    Guard.poll();
  }

  private static Path file(Host host, String name) {
    return host.workingDirectory().resolve(name);
  }

  private static void print(Host host, String text) throws IOException {
    host.stdout().write(text.getBytes(UTF_8));
  }

  private static int complain(Host host, IOException cause) {
    try {
      host.stderr().write(("hql: " + cause.getMessage() + "\n").getBytes(UTF_8));
      return 1;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
