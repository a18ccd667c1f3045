package dev.hqlbook.conformance.transcript;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.github.luben.zstd.ZstdOutputStream;
import dev.hqlbook.conformance.ToyBook;
import dev.hqlbook.conformance.engine.Bytes;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TranscriptTest {
  private static ToyBook transcript(String lines) {
    return ToyBook.of("```console\n" + lines + "```\n");
  }

  @Test
  void quotesWorkAsInAShell() {
    transcript(
            """
            $ echo a  'b  "c"' "d \\"e\\" \\n" f\\ g '' # a comment's end
            a b  "c" d "e" \\\\n f g\\x20 (esc)
            $ echo 'one
            two' \\
              three
            one
            two three
            $ A='1 2' hql 'variable A'
            1 2
            $ hql 'variable A'
            null
            $ hql 'variable TZ'
            UTC
            """)
        .assertPasses();
  }

  @Test
  void printfSpellsAnyByte() {
    transcript(
            """
            $ printf '%s=%s\\n' a 1 b
            a=1
            b=
            $ printf '100%%\\t\\xff\\101'
            100%\\t\\xFFA (esc)
            [no newline]
            """)
        .assertPasses();
  }

  @Test
  void filesAreWrittenMovedListedAndRemoved() {
    transcript(
            """
            $ mkdir -p d/e
            $ echo 1 > b
            $ echo -n 2 >> b
            $ hql copy < b > é
            $ echo > .dot
            $ echo > Z
            $ mv b d
            $ ls
            .dot
            Z
            d
            é
            $ head -1 é
            1
            $ rm d
            [stderr]
            rm: d: Is a directory
            [exit 1]
            $ rm -r d
            $ cat d/b
            [stderr]
            cat: d/b: No such file or directory
            [exit 1]
            """)
        .assertPasses();
  }

  @Test
  void aPipelineHasItsLastStatusThatIsNotZero() {
    transcript("$ hql 'exit 3' | hql 'exit 4' | cat\n[exit 4]\n").assertPasses();
  }

  @Test
  void headEndsAnEndlessProgram() {
    transcript("$ hql 'flood y' | head -2\ny\ny\n").assertPasses();
  }

  @Test
  void aProgramThatTheTranscriptDoesNotNameRunsFirst() {
    ToyBook.of(
            ToyBook.example("append f x\\n", "$ cat f\nx\n")
                + ToyBook.example("append f x\\n", "$ hql '…'\n$ hql '...'\n$ cat f\nx\nx\n")
                + "Again:\n```text\n$ hql '…'\n$ ls\nf\n```\n")
        .assertPasses();
  }

  @Test
  void compressedFilesAreUnpacked() throws IOException {
    ToyBook book =
        transcript(
                """
                $ zcat examples/a.gz
                plain
                $ cat examples/a.zst | zstdcat
                plain
                $ zstdcat examples/a.gz
                [stderr]
                zstdcat: examples/a.gz: not a whole zstd file
                [exit 1]
                """)
            .with("examples/a.gz", "");
    try (OutputStream gzip =
            new GZIPOutputStream(Files.newOutputStream(book.root.resolve("examples/a.gz")));
        OutputStream zstd =
            new ZstdOutputStream(Files.newOutputStream(book.root.resolve("examples/a.zst")))) {
      gzip.write(Bytes.of("plain\n").toArray());
      zstd.write(Bytes.of("plain\n").toArray());
    }
    book.assertPasses();
  }

  @Test
  void aLiveProgramAnswersEachLine() {
    transcript(
            """
            $ hql 'copy
            exit 7' &
            $ send hello there
            hello there
            $ close
            [exit 7]
            $ send late
            [stderr]
            send: no program is running
            [exit 1]
            $ hql copy &
            $ kill
            [exit 143]
            $ hql copy &
            """)
        .assertPasses();
  }

  @Test
  void outputThatComesACommandTooEarlyFails() {
    assertEquals(
        "b/c.md:3: the output of `send a` differs\n+ a\n",
        transcript("$ hql copy &\n$ send a\n$ close\na\n").failures());
  }

  @Test
  void aLiveProgramSeesFilesChange() {
    transcript("$ hql 'watch f\nout seen\\n' &\n$ echo > g\n$ mv g f\nseen\n").assertPasses();
  }

  @Test
  void theClockFiresEachDeadlineInOrder() {
    transcript(
            """
            $ hql now
            1767225600000
            $ echo > f
            $ hql 'tick 40000' &
            $ advance 39999ms
            $ advance 90s
            640000
            680000
            720000
            $ kill
            [exit 143]
            $ advance 1h
            $ hql 'sleep 1
            age f'
            3730000
            """)
        .assertPasses();
  }

  @Test
  void aFullDiskTakesWhatFits() {
    transcript(
            """
            $ disk-limit 3
            $ hql 'append f abcdef'
            hql: No space left on device
            $ cat f
            abc
            [no newline]
            """)
        .assertPasses();
  }

  @ParameterizedTest
  @EnumSource(Decompressor.class)
  void everyMemberOfAPackedFileMustBeWhole(Decompressor packing) throws IOException {
    Bytes member = packing.pack(Bytes.of("plain\n"));
    assertEquals(Bytes.of("plain\nplain\n"), packing.unpack(member.concat(member)));
    assertEquals(Bytes.EMPTY, packing.unpack(packing.pack(Bytes.EMPTY)));
    for (int length = 1; length < member.size(); length++) {
      Bytes cut = member.concat(member.slice(0, length));
      assertThrows(IOException.class, () -> packing.unpack(cut), "cut at " + length);
    }
  }
}
