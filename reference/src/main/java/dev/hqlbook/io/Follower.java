package dev.hqlbook.io;

import dev.hqlbook.format.Input;
import dev.hqlbook.value.Cursor;
import dev.hqlbook.value.Value;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/**
 * Follows a path as {@code tail -F} does. Each file that comes to stand there, and each content
 * after a truncation, is a generation with a decoder of its own.
 */
final class Follower implements Cursor {
  private final NamedFile endpoint;
  private final Reading reading;
  private final Path path;
  private final Runnable release;
  private Cursor generation;

  Follower(NamedFile endpoint, FileMark mark, Reading reading, Runnable release) {
    this.endpoint = endpoint;
    this.reading = reading;
    this.path = mark.path();
    this.release = release;
    this.generation = generation(mark);
  }

  @Override
  public Value next() {
    Value document = generation.next();
    while (document == null) {
      generation = generation(FileMark.atStart(path));
      document = generation.next();
    }
    return document;
  }

  @Override
  public void close() {
    release.run();
    generation.close();
  }

  private Cursor generation(FileMark mark) {
    return reading.decode(endpoint.path(), () -> open(mark), () -> {});
  }

  private Input open(FileMark mark) {
    Waiting waiting = reading.io().waiting();
    try {
      while (true) {
        try {
          Object identity = FileMark.identify(path);
          Generation feed = new Generation(path, FileChannel.open(path), identity);
          if (identity.equals(FileMark.identify(path))) {
            InputStream header = new ByteArrayInputStream(feed.resume(mark, reading.format()));
            return endpoint.input(
                new SequenceInputStream(header, new FeedStream(feed, waiting, true)));
          }
          feed.close();
        } catch (NoSuchFileException notYet) {
          waiting.await(false, true);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
