package dev.signalbox.host.transport;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.host.bind.Binder;
import dev.signalbox.host.json.JsonText;
import dev.signalbox.host.mcp.Protocol;
import dev.signalbox.host.settings.Limits;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

/** The framing of stdio, however the bytes are split between reads. */
class FramingTest {
  private static final int LIMIT = 1500;
  private static final Limits LIMITS =
      Binder.REPLIES.bind(Limits.class, Map.of("request_bytes", LIMIT));

  @Provide
  Arbitrary<List<String>> lines() {
    return Arbitraries.oneOf(
            Arbitraries.strings()
                .withCharRange('\u0000', '\u00ff')
                .excludeChars('\n')
                .ofMaxLength(40),
            Arbitraries.of(1023, 1024, 1025, LIMIT - 1, LIMIT, LIMIT + 1, 65_535, 65_536, 70_000)
                .map("x"::repeat))
        .list()
        .ofMaxSize(12);
  }

  @Property(seed = "7", tries = 300)
  void everyLineComesBackWholeOrMarkedTooLong(
      @ForAll("lines") List<String> lines, @ForAll boolean ended, @ForAll long seed)
      throws IOException {
    String text =
        lines.stream().map(line -> line + "\n").collect(joining()) + (ended ? "" : "last");
    LineReader reader = new LineReader(dribbled(text.getBytes(ISO_8859_1), seed), () -> LIMIT);
    for (String expected :
        Stream.concat(lines.stream(), Stream.ofNullable(ended ? null : "last")).toList()) {
      LineReader.Line line = reader.next();
      assertThat(line.tooLong()).isEqualTo(expected.length() > LIMIT);
      assertThat(line.bytes().length).isLessThanOrEqualTo(LIMIT);
      if (!line.tooLong()) {
        assertThat(new String(line.bytes(), ISO_8859_1)).isEqualTo(expected);
      }
    }
    assertThat(reader.next()).isNull();
  }

  @Provide
  Arbitrary<String> ids() {
    return Arbitraries.of("a", "é", "日本", "😀", "\n", "\r", "\u2028", "\"", "\\", "\u0000")
        .list()
        .ofMaxSize(6)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "7", tries = 150)
  void noLineCostsAnotherItsAnswer(
      @ForAll("lines") List<String> noise,
      @ForAll("ids") String id,
      @ForAll boolean crlf,
      @ForAll long seed)
      throws IOException {
    ByteArrayOutputStream input = new ByteArrayOutputStream();
    List<Object> asked = new ArrayList<>();
    for (String line : noise) {
      asked.add(id + asked.size());
      input.writeBytes((line + "\n").getBytes(ISO_8859_1));
      input.writeBytes(ping(asked.getLast()));
      input.writeBytes((crlf ? "\r\n" : "\n").getBytes(UTF_8));
    }
    Map<Boolean, List<Map<?, ?>>> answers =
        serve(dribbled(input.toByteArray(), seed)).stream()
            .collect(Collectors.partitioningBy(answer -> answer.containsKey("result")));
    assertThat(answers.get(true))
        .<Object>extracting(answer -> answer.get("id"))
        .containsExactlyInAnyOrderElementsOf(asked);
    assertThat(answers.get(false))
        .hasSize((int) noise.stream().filter(line -> !line.matches("[ \t\r]*")).count())
        .allMatch(answer -> answer.containsKey("error"));
  }

  @Property(seed = "7", tries = 300)
  void aDamagedRequestGetsAtMostOneAnswerAndTheNextIsServed(
      @ForAll @Size(min = 1, max = 3) List<@IntRange(max = 39) Integer> places, @ForAll byte value)
      throws IOException {
    byte[] damaged = ping(1);
    places.forEach(place -> damaged[place] = value == '\n' ? 0 : value);
    String text = new String(damaged, ISO_8859_1) + "\n" + new String(ping("next"), ISO_8859_1);
    assertThat(serve(new ByteArrayInputStream(text.getBytes(ISO_8859_1))))
        .hasSizeBetween(1, 2)
        .containsOnlyOnce(Map.of("jsonrpc", "2.0", "id", "next", "result", Map.of()));
  }

  private static byte[] ping(Object id) {
    return JsonText.bytes(JsonText.object("jsonrpc", "2.0", "id", id, "method", "ping"));
  }

  private static List<Map<?, ?>> serve(InputStream in) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    new Stdio(new Protocol(() -> null), () -> LIMITS, out).serve(in);
    return out.toString(UTF_8)
        .lines()
        .<Map<?, ?>>map(line -> (Map<?, ?>) JsonText.DEFAULT.read(line))
        .toList();
  }

  private static InputStream dribbled(byte[] bytes, long seed) {
    Random random = new Random(seed);
    return new ByteArrayInputStream(bytes) {
      @Override
      public synchronized int read(byte[] buffer, int offset, int length) {
        return super.read(
            buffer, offset, Math.min(length, 1 + random.nextInt(1 << random.nextInt(18))));
      }
    };
  }
}
