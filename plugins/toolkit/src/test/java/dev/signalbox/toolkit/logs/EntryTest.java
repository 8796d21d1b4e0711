package dev.signalbox.toolkit.logs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.api.Logs;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EntryTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
      2026-01-01 12:00:00,123 ERROR [pool-1-thread-2] c.a.Billing - charge failed => ERROR => c.a.Billing - charge failed
      2026-01-01T12:00:00.123Z  WARN 1 --- [nio-8080-exec-1] c.a.Cart : slow => WARN => c.a.Cart : slow
      12:00:00.123 [main] INFO c.a.App - started => INFO => c.a.App - started
      2026-01-01 12:00:00,123 - shop.db - CRITICAL - disk gone => FATAL => disk gone
      ERROR:root:no route => ERROR => root:no route
      E0102 15:04:05.123456       1 reflector.go:138] watch ended => ERROR => watch ended
      2026/01/01 12:00:00 [error] 12#0: upstream timed out => ERROR => 12#0: upstream timed out
      [Thu Jan 01 12:00:00 2026] [core:error] file missing => ERROR => file missing
      2026-01-01 12:00:00.123 UTC [77] FATAL:  role "x" does not exist => FATAL => role "x" does not exist
      [12:00:00 WRN] queue is long => WARN => queue is long
      [2026-01-01 12:00:00] production.ERROR: no mailer => ERROR => no mailer
      01-02 16:13:38.811  1702  2395 W Tag: low battery => WARN => Tag: low battery
      Jan  1 12:00:00 web sshd[12]: error: bad key => ERROR => bad key
      Jan  1 12:00:00 web cron[12]: job ran => `` => cron[12]: job ran
      2026-01-01T12:00:00.1Z stdout F cache warm => `` => cache warm
      2026-01-01 12:00:00 Error connecting to db => ERROR => Error connecting to db
      2026-01-01 12:00:00 Alert sent => `` => Alert sent
      2026-01-01T12:00:00Z 0 [ERROR] [MY-010119] Aborting => ERROR => [MY-010119] Aborting
      2026-01-01 12:00:00,747 - INFO  [Peer[myid=1]:Election@774] - voted => INFO => voted
      panic: index out of range => FATAL => index out of range
      java.io.IOException: Broken pipe => ERROR => java.io.IOException: Broken pipe
      Set the log level to ERROR => `` => Set the log level to ERROR
      finished without error: 12 rows => `` => finished without error: 12 rows
      GET /ERROR took 3 ms => `` => GET /ERROR took 3 ms
      INFO retrying after ERROR => INFO => retrying after ERROR
      {"level":"warn","ts":1.7e9,"msg":"slow \\"query\\" \\u00e9","ms":12} => WARN => slow "query" é
      {"level":50,"msg":"boom","err":{"type":"TypeError","message":"x is null"}} => ERROR => boom|TypeError|x is null
      {"log":{"level":"error"},"tags":["a]",{"b":1}],"message":"down"} => ERROR => down
      {"log":"level=error msg=\\"no disk\\"\\n","stream":"stderr"} => ERROR => no disk
      web-1  | {"severity":"ERROR","message":"down"} => ERROR => down
      {"level":"info","msg":"served","status":503} => INFO => served|status=503
      {"level":"error","msg":"cut sho => ERROR => cut sho
      {"time":"12:00","status":3,"path":"/a"} => `` => status=3 path=/a
      INFO got {"level":"error","msg":"theirs"} => INFO => got {"level":"error","msg":"theirs"}
      ts=2026-01-01T12:00:00Z level=error msg="flush failed" err="disk full" n=3 => ERROR => flush failed|disk full
      2026-01-01T12:00:00Z level=warn msg=slow user=ann => WARN => slow
      level=info msg="error budget is fine" => INFO => error budget is fine
      """)
  void readsTheLevelAndTheMessage(String line, String level, String message) {
    assertThat(Entry.parse(line)).isEqualTo(new Entry(level, message.replace('|', '\n')));
  }

  @Test
  void oddSpacesAreSpaces() {
    assertThat(Entry.parse("\ufeff12:00:00\u00a0ERROR\u3000no\u202fdisk\u200b\r"))
        .isEqualTo(new Entry("ERROR", "no disk"));
  }

  @Test
  void coloursHideNoLevel() {
    assertThat(Entry.parse("\033[2m12:00:00\033[0m \033[1;31mERR\033[0m down"))
        .isEqualTo(new Entry("ERROR", "down"));
  }

  @Test
  void anEscapeInJsonBringsNoControlCharacterBack() {
    assertThat(Entry.parse("{\"msg\":\"a\\u001b[2Jb\",\"err\":\"c\\u0007d\"}").message())
        .isEqualTo("ab\ncd");
  }

  @Test
  void theSourcesLevelCounts() {
    assertThat(Entry.of(new Logs.Line(Instant.EPOCH, "crit", "", "INFO x", Map.of())).level())
        .isEqualTo("FATAL");
  }
}
