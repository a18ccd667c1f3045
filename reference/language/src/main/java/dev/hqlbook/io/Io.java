package dev.hqlbook.io;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.diagnostic.Stopped;
import dev.hqlbook.format.Format;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.host.Host;
import dev.hqlbook.io.feed.StdinBuffer;
import dev.hqlbook.io.feed.Waiter;
import dev.hqlbook.io.fs.OsErrors;
import dev.hqlbook.io.keys.KeyWatch;
import dev.hqlbook.value.Printer;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The state that the reads and writes of one evaluation share. Its creator calls {@link #end}. */
public final class Io {
  private final Host host;
  private final String folder;
  private final Consumer<Failure> reporter;
  private final Waiter waiting;
  private final FileAccessLog ledger;
  private final StdinBuffer stdin;
  private final PendingFileWrites fileWrites = new PendingFileWrites();
  private final FilesRead filesRead = new FilesRead();
  private final Map<String, Channel.Store> channels = new HashMap<>();
  private final Map<Object, DocumentSink.Turn> turns = new HashMap<>();
  private final Set<Runnable> closers = new LinkedHashSet<>();
  private final Map<Class<?>, Object> shared = new ConcurrentHashMap<>();
  private final List<Sink> openEnded = new ArrayList<>();
  private final Map<Span, KeyWatch> keyWatches = new LinkedHashMap<>();
  private boolean wentPastFailure;
  private @Nullable DocumentCursor latestRead;

  /**
   * Creates the state, and opens no file.
   *
   * @param folder where relative paths start, from the working directory; empty for that itself
   * @param reporter takes each failure that the work goes on past
   */
  public Io(Host host, String folder, Consumer<Failure> reporter) {
    this.host = host;
    this.folder = folder;
    this.reporter = reporter;
    this.ledger = new FileAccessLog(host);
    this.waiting = new Waiter(host);
    this.stdin = new StdinBuffer(host, waiting);
  }

  public Host host() {
    return host;
  }

  public Waiter waiting() {
    return waiting;
  }

  public FileAccessLog ledger() {
    return ledger;
  }

  public PendingFileWrites fileWrites() {
    return fileWrites;
  }

  /** The absolute form of a path as the program wrote it. Links are not followed. */
  public Path locate(String path) {
    try {
      if (!path.isEmpty()) {
        Path remote = host.fileAtUrl(path);
        return remote != null ? remote : host.workingDirectory().resolve(folder).resolve(path);
      }
    } catch (InvalidPathException e) {
      // Refused below, in the same words on every file system.
    }
    throw new Failure(Kind.IO_FAILURE, Printer.quoted(path) + " cannot be the name of a file");
  }

  /**
   * The failure to open a path. If the file is missing and the path did not start from the working
   * directory, as a user may think, it says where it did start.
   */
  public Failure unopened(String path, IOException cause) {
    Failure failure = OsErrors.failure(path, cause);
    Path start = host.workingDirectory().resolve(folder).normalize();
    if (cause instanceof NoSuchFileException
        && !start.equals(host.workingDirectory())
        && !start.getFileSystem().getPath(path).isAbsolute()) {
      Path shown =
          start.startsWith(host.workingDirectory())
              ? host.workingDirectory().relativize(start)
              : start;
      failure.with(Note.HELP, "a relative path starts from the program's folder, `" + shown + "`");
    }
    return failure;
  }

  /** Reports a failure and goes on. The run then ends with status 1. */
  public void report(Failure failure) {
    wentPastFailure = true;
    reporter.accept(failure);
  }

  /** Tells of a loss that the program did not cause. The status stays as it is. */
  public void warn(Failure failure) {
    reporter.accept(failure.asWarning());
  }

  /** Tells something about the evaluation as a whole, which is no fault. */
  public void inform(Kind kind, String message) {
    reporter.accept(new Failure(kind, message).asInfo());
  }

  /** Whether this evaluation has reported a failure and gone on. */
  boolean wentPastFailure() {
    return wentPastFailure;
  }

  /** Has the reads at these places warn of a misspelt key, among the paths given for each. */
  public void watchKeys(Map<Span, Map<List<String>, Span>> byRead) {
    for (Map.Entry<Span, Map<List<String>, Span>> read : byRead.entrySet()) {
      keyWatches.put(read.getKey(), new KeyWatch(read.getValue(), this::warn));
    }
  }

  public @Nullable KeyWatch keyWatch(@Nullable Span read) {
    return keyWatches.get(read);
  }

  void beginRead(DocumentCursor read) {
    latestRead = read;
  }

  /**
   * The file and line of the document that the steps are at work on, or failed at. It is null
   * before and after a read, and while a plan reads in parts.
   */
  public @Nullable String placeInInput() {
    return latestRead == null ? null : latestRead.place();
  }

  /** Keeps all that is read of standard input, for a program that passes over it twice. */
  public void retainInput() {
    stdin.retain();
  }

  /** The evaluation's one instance of a class, in which a family of built-ins keeps its state. */
  public <T> T shared(Class<T> kind, Supplier<T> create) {
    Object known = shared.get(kind);
    return kind.cast(known != null ? known : shared.computeIfAbsent(kind, first -> create.get()));
  }

  /** Has {@link #end} run {@code closer}, unless it is {@link #forget forgotten} first. */
  public void closeAtEnd(Runnable closer) {
    closers.add(closer);
  }

  /** Has {@link #succeed} finish a sink whose values end only with the program, as a log's do. */
  public void finishOnSuccess(Sink sink) {
    openEnded.add(sink);
  }

  /** Says that the program has run to its end. Otherwise {@link #end} abandons what is open. */
  public void succeed() {
    for (Sink sink : openEnded) {
      sink.finish();
    }
    warnOfMisspeltKeys();
  }

  /** Warns of the keys that look misspelt after all that was read, and says if there are any. */
  boolean warnOfMisspeltKeys() {
    boolean any = false;
    for (KeyWatch watch : keyWatches.values()) {
      watch.finish();
      any |= watch.hasWarned();
    }
    return any;
  }

  /** A key that the program reads and no document has had, or null. */
  @Nullable String missingKey() {
    return keyWatches.values().stream()
        .flatMap(watch -> watch.missing().stream())
        .sorted()
        .findFirst()
        .orElse(null);
  }

  public void forget(Runnable closer) {
    closers.remove(closer);
  }

  /**
   * Closes whatever is still open, latest first, and reports what fails meanwhile. Another
   * evaluation may follow, with no channels and an empty ledger.
   */
  public void end() {
    List<Runnable> open = new ArrayList<>(closers);
    closers.clear();
    fileWrites.clear();
    for (int i = open.size() - 1; i >= 0; i--) {
      try {
        open.get(i).run();
      } catch (Failure failure) {
        report(failure);
      } catch (Stopped outputIsClosed) {
        // The other files must still be closed.
      }
    }
    ledger.clear();
    channels.clear();
    turns.clear();
    shared.clear();
    openEnded.clear();
    keyWatches.clear();
    wentPastFailure = false;
    latestRead = null;
  }

  /** Opens the file that the program has read in this format; null unless there is just one. */
  public @Nullable FormatInput onlyFileReadAs(Format format) {
    return filesRead().openOnly(format);
  }

  FilesRead filesRead() {
    return filesRead;
  }

  StdinBuffer stdin() {
    return stdin;
  }

  Map<String, Channel.Store> channels() {
    return channels;
  }

  /** What the writers to one destination share. */
  public DocumentSink.Turn turn(Object destination) {
    return turns.computeIfAbsent(destination, first -> new DocumentSink.Turn());
  }
}
