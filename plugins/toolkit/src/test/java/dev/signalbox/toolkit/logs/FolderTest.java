package dev.signalbox.toolkit.logs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FolderTest {
  /** Each entry as its level, its message and its line numbers. */
  private static List<String> entries(String log) {
    List<String> entries = new ArrayList<>();
    Folder<Integer> folder =
        new Folder<>(
            (entry, lines) ->
                entries.add(
                    entry.level()
                        + " "
                        + entry.message().replace("\n", " | ")
                        + " "
                        + lines.getFirst()
                        + "-"
                        + lines.getLast()));
    List<String> lines = log.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      folder.add(lines.get(i), "", i + 1);
    }
    folder.flush();
    return entries;
  }

  @Test
  void aJavaTraceJoinsItsErrorLineAndKeepsItsRootCause() {
    assertThat(
            entries(
                """
        12:00:00 ERROR request failed
        java.lang.IllegalStateException: no cart
        \tat a.Cart.load(Cart.java:10) ~[app.jar:1]
        \tSuppressed: java.io.IOException: on close
        \t\tat a.Cart.close(Cart.java:20)
        Caused by: a.StoreException: wrapped
        \t... 3 more
        Caused by: java.net.ConnectException: refused
        \tat java.base/sun.nio.ch.Net.connect0(Native Method)
        \t... 12 common frames omitted
        12:00:01 INFO next
        Exception in thread "main" java.lang.NullPointerException
        \tat a.Main.main(Main.java:3)
        java.lang.NullPointerException
        \tat a.Other.run(Other.java:9)
        """))
        .containsExactly(
            "ERROR request failed | java.lang.IllegalStateException: no cart | java.net.ConnectException: refused 1-10",
            "INFO next 11-11",
            "ERROR java.lang.NullPointerException 12-13",
            "ERROR java.lang.NullPointerException 14-15");
  }

  @Test
  void aPythonTraceEndsWithItsException() {
    assertThat(
            entries(
                """
        Traceback (most recent call last):
          File "a.py", line 2, in <module>
            cart["id"]
            ~~~~^^^^^^
        KeyError: 'id'

        During handling of the above exception, another exception occurred:

        Traceback (most recent call last):
          File "a.py", line 4, in <module>
            raise Gone("cart")
        shop.Gone: cart
        Traceback (most recent call last):
          File "b.py", line 1, in <module>
        ZeroDivisionError: division by zero
        worker started
        """))
        .containsExactly(
            "ERROR KeyError: 'id' | shop.Gone: cart 1-12",
            "ERROR ZeroDivisionError: division by zero 13-15",
            " worker started 16-16");
  }

  @Test
  void goNodeAndDotNetTracesAreOneEntryEach() {
    assertThat(
            entries(
                """
        panic: runtime error: invalid memory address
        [signal SIGSEGV: segmentation violation code=0x1 addr=0x0 pc=0x47]

        goroutine 1 [running]:
        main.(*Cart).Load(0x0, {0x4b, 0x3})
        \t/app/cart.go:12 +0x1d
        main.main()
        \t/app/main.go:8 +0x25
        TypeError: x is not a function
            at load (/app/cart.js:3:9)
            at /app/main.js:1:1
        Unhandled exception. System.InvalidOperationException: outer
         ---> System.IO.IOException: inner
           at Shop.Cart.Load() in /src/Cart.cs:line 3
           --- End of inner exception stack trace ---
        """))
        .containsExactly(
            "FATAL runtime error: invalid memory address 1-8",
            "ERROR TypeError: x is not a function 9-11",
            "ERROR System.InvalidOperationException: outer | System.IO.IOException: inner 12-15");
  }

  @Test
  void rubyAndPhpTracesAreOneEntryEach() {
    assertThat(
            entries(
                """
        cart.rb:3:in 'load': no cart (RuntimeError)
        \tfrom cart.rb:7:in '<main>'
        PHP Fatal error:  Uncaught Exception: boom in /a.php:3
        Stack trace:
        #0 /a.php(5): load()
        #1 {main}
          thrown in /a.php on line 3
        """))
        .containsExactly(
            "ERROR cart.rb:3:in 'load': no cart (RuntimeError) 1-2",
            "ERROR PHP Fatal error:  Uncaught Exception: boom in /a.php:3 3-7");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-01-01T12:00:00.123456789Z ",
        "2026-01-01T12:00:00.1Z stderr F ",
        "Jan  1 12:00:00 web app[7]: ",
        "web-1  | "
      })
  void aCollectorsPrefixOnEveryLineBreaksNoTrace(String prefix) {
    String log =
        """
        Traceback (most recent call last):
          File "a.py", line 2, in <module>
            cart["id"]

        KeyError: 'id'
        a.BadException: x
        \tat a.B.c(B.java:1)
        """;
    assertThat(entries(log.lines().map(line -> prefix + line).collect(joining("\n"))))
        .isEqualTo(entries(log))
        .hasSize(2);
  }

  @Test
  void framesWithoutTheirExceptionMakeNoErrorOfTheLineBefore() {
    assertThat(
            entries("INFO fine\n\tat a.B.c(B.java:1)\n\tat a.B.d(B.java:2)\nat least (3) replicas"))
        .containsExactly("INFO fine 1-1", " at <*> 2-3", " at least (3) replicas 4-4");
  }

  @Test
  void anIndentedLogLineAfterATraceIsItsOwnEntry() {
    assertThat(entries("a.BadException: x\n\tat a.B.c(B.java:1)\n INFO next"))
        .containsExactly("ERROR a.BadException: x 1-2", "INFO next 3-3");
  }

  @Test
  void aTraceInOneLineOrOneFieldReadsTheSame() {
    String expected = "failed\na.BadException: x";
    assertThat(Entry.parse("ERROR failed\na.BadException: x\n\tat a.B.c(B.java:1)").message())
        .isEqualTo(expected);
    assertThat(
            Entry.parse(
                    "{\"message\":\"failed\",\"stack_trace\":\"a.BadException: x\\n\\tat a.B.c(B.java:1)\"}")
                .message())
        .isEqualTo(expected);
  }
}
