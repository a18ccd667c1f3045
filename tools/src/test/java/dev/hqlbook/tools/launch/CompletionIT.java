package dev.hqlbook.tools.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each shell completes a command of hql, and an option of a command of each program. */
class CompletionIT {
  @TempDir Path directory;

  private void assertCompletes(String name, String script) throws Exception {
    ShellFixture shell = new ShellFixture(directory).with("SCRIPT", script).with("HOME", directory);
    shell.assumeInstalled(name);
    assertEquals(
        "check\n--follow\n--no-run\n",
        shell.output("PATH=$TOOLS/bin:$PATH " + name + " -c \"$SCRIPT\""));
  }

  @Test
  void bash() throws Exception {
    assertCompletes(
        "bash",
        """
        source "$TOOLS/completions/hql.bash"
        COMP_WORDS=(hql ch) COMP_CWORD=1; _hql_complete hql ch; echo "${COMPREPLY[@]}"
        COMP_WORDS=(hql q --fo) COMP_CWORD=2; _hql_complete hql --fo; echo "${COMPREPLY[@]}"
        COMP_WORDS=(hql-book site --n) COMP_CWORD=2; _hql_complete hql-book --n; echo "${COMPREPLY[@]}"
        """);
  }

  @Test
  void zsh() throws Exception {
    // The real compadd works only on a terminal; this one prints what it would match.
    assertCompletes(
        "zsh",
        """
        compdef() {}
        compadd() { shift; print -l -- ${(M)@:#$words[CURRENT]*} }
        source $TOOLS/completions/hql.zsh
        words=(hql ch) CURRENT=2; _hql_complete
        words=(hql q --fo) CURRENT=3; _hql_complete
        words=(hql-book site --n) CURRENT=3; _hql_complete
        """);
  }

  @Test
  void fish() throws Exception {
    assertCompletes(
        "fish",
        """
        source $TOOLS/completions/hql.fish
        complete -C 'hql chec'
        complete -C 'hql q --fol'
        complete -C 'hql-book site --no-'
        """);
  }
}
