package dev.signalbox.elasticsearch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.api.Logs;
import dev.signalbox.testkit.TestHost;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class TranscriptTest {
  private static final Pattern CUT =
      Pattern.compile("\\[\\S+Z] \\[INFO ] \\[signalbox] (\\d+) lines? omitted");

  @Property(seed = "5", tries = 300)
  void itFitsKeepsTheLastErrorAndCountsEachCutExactly(
      @ForAll @IntRange(min = 1, max = 1500) int lines,
      @ForAll @IntRange(min = 300, max = 9000) int limit,
      @ForAll long seed) {
    Random random = new Random(seed);
    Excerpt<Logs.Line> trace =
        new Excerpt<>(
            Transcript.room(limit), line -> line.level().equals("ERROR") ? "error" : null);
    int lastError = -1;
    for (int i = 0; i < lines; i++) {
      boolean error = random.nextInt(60) == 0;
      lastError = error ? i : lastError;
      trace.add(
          new Logs.Line(
              TestHost.NOW.plusMillis(i * 250L),
              error ? "ERROR" : "INFO",
              "s",
              "#" + i + " " + "é😀\n".repeat(random.nextInt(20) == 0 ? 900 : random.nextInt(9)),
              Map.of()));
    }
    String text = Transcript.fit(trace, limit);

    assertThat(text)
        .hasSizeLessThanOrEqualTo(limit)
        .contains(lastError < 0 ? "#" + (lines - 1) + " " : "#" + lastError + " ");
    assertThat(new String(text.getBytes(UTF_8), UTF_8)).isEqualTo(text);
    int position = 0;
    for (String line : text.split("\n", -1)) {
      Matcher cut = CUT.matcher(line);
      if (cut.matches()) {
        position += Integer.parseInt(cut.group(1));
      } else {
        assertThat(line).contains("] #" + position++ + " ");
      }
    }
    assertThat(position).isEqualTo(lines);
  }

  @Test
  void aRareErrorOutranksARepeatedOne() {
    Excerpt<String> trace = new Excerpt<>(12, line -> line.startsWith("!") ? line : null);
    IntStream.range(0, 1000)
        .forEach(i -> trace.add(i == 500 ? "!rare" : i % 10 == 5 ? "!common" : "line " + i));
    assertThat(trace.first(12))
        .hasSize(12)
        .contains("!rare")
        .startsWith("line 0")
        .endsWith("line 999");
  }
}
