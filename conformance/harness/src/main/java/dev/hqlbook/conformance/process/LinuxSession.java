package dev.hqlbook.conformance.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The processes that share a session, as proc(5) shows them. An orphan is nobody's descendant, but
 * it keeps the session of the process that started it.
 */
final class LinuxSession {
  private static final File PROC = new File("/proc");

  /** The program that runs another as the leader of a new session, where there is one. */
  static final Optional<String> LAUNCHER =
      Stream.of("/usr/bin/setsid", "/bin/setsid")
          .filter(path -> new File(path).canExecute() && new File(PROC, "self/stat").exists())
          .findFirst();

  private record Stat(char state, long session) {
    boolean alive() {
      return state != 'Z' && state != 'X';
    }

    boolean working() {
      return state == 'R' || state == 'D';
    }
  }

  private LinuxSession() {}

  /** The living members of the session that this process leads or led. */
  static List<ProcessHandle> members(long leader) {
    List<ProcessHandle> members = new ArrayList<>();
    for (File process : numbered(PROC)) {
      if (stat(process).filter(stat -> stat.session == leader && stat.alive()).isPresent()) {
        ProcessHandle.of(Long.parseLong(process.getName())).ifPresent(members::add);
      }
    }
    return members;
  }

  /** Whether the process has died but its parent has not noticed; Java calls that alive. */
  static boolean isZombie(ProcessHandle process) {
    return stat(new File(PROC, Long.toString(process.pid()))).filter(s -> !s.alive()).isPresent();
  }

  /** Whether a thread of the process is running, could run, or is waiting for the disk. */
  static boolean isWorking(ProcessHandle process) {
    return numbered(new File(PROC, process.pid() + "/task")).stream()
        .anyMatch(thread -> stat(thread).filter(Stat::working).isPresent());
  }

  private static List<File> numbered(File directory) {
    File[] entries = directory.listFiles((parent, name) -> Character.isDigit(name.charAt(0)));
    return entries == null ? List.of() : List.of(entries);
  }

  /** Reads {@code pid (name) state parent group session ...}, where the name may hold anything. */
  private static Optional<Stat> stat(File process) {
    try (InputStream in = new FileInputStream(new File(process, "stat"))) {
      String line = new String(in.readNBytes(200), ISO_8859_1);
      String[] fields = line.substring(line.lastIndexOf(')') + 1).strip().split(" ", 5);
      return fields.length < 5
          ? Optional.empty()
          : Optional.of(new Stat(fields[0].charAt(0), Long.parseLong(fields[3])));
    } catch (IOException gone) {
      return Optional.empty();
    }
  }
}
