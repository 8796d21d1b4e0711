package dev.signalbox.toolkit.logs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MinerTest {
  private static final List<String> NAMES =
      List.of("ann", "bob", "cyd", "dee", "eve", "flo", "gus", "hal", "ida", "jo");

  private static List<String> templates(List<String> lines) {
    return Miner.group(lines, line -> line).stream()
        .map(group -> group.count() + " " + group.template())
        .toList();
  }

  private static List<String> each(String form, List<String> words) {
    return words.stream().map(form::formatted).toList();
  }

  private static String word(Random random) {
    return random
        .ints(7, 'g', 'z')
        .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
        .toString();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ~ ",
      quoteCharacter = '`',
      textBlock =
          """
      took 12 ms ~ took 3.5 ms ~ took <*> ms
      freed 12 KB of heap ~ freed 3 MB of heap ~ freed <*> of heap
      GET /api/cart/17 done ~ GET /api/cart/9 done ~ GET /api/cart/<*> done
      GET /api/cart/17 done ~ GET /api/search/9 done ~ GET /api/<*>/<*> done
      dropped job_11 job_12 job_13 now ~ dropped job_77 now ~ dropped job_<*> now
      peer 10.0.0.1:80 left ~ peer db.example.com:443 left ~ peer <*>:<*> left
      due on Mon Jan 5 2026 ~ due on Fri Oct 16 2026 ~ due on <*>
      login user=ann via ssh2 ~ login user=bob via ssh2 ~ login user=<*> via ssh2
      login user= ok ~ login user=17 ok ~ login user=<*> ok
      built lib2:x64 (1.2) ok ~ built q33 (3) ok ~ built <*> (<*>) ok
      Retrying...1 ~ Retrying...2 ~ Retrying...<*>
      用户12登录成功 ~ 用户345登录成功 ~ 用户<*>登录成功
      Заказ 12 оплачен ~ Заказ 345 оплачен ~ Заказ <*> оплачен
      """)
  void valuesBecomePlaceholders(String first, String second, String template) {
    assertThat(templates(List.of(first, second))).containsExactly("2 " + template);
  }

  @Test
  void aWordIsAValueOnceItHasVariedEnough() {
    assertThat(templates(each("mail for %s sent", NAMES.subList(0, 3)))).hasSize(3);
    assertThat(templates(each("mail for %s sent", NAMES.subList(0, 4))))
        .containsExactly("4 mail for <*> sent");
    assertThat(templates(each("Unpacking %s", NAMES))).containsExactly("10 Unpacking <*>");
    assertThat(templates(each("%s has left the room", NAMES)))
        .containsExactly("10 <*> has left the room");
    assertThat(templates(each("mail from %1$s to x%1$s was sent", NAMES)))
        .containsExactly("10 mail from <*> to <*> was sent");
  }

  @Test
  void aFewErrorsKeepTheNamesInThem() {
    assertThat(templates(each("ERROR call to %s failed", NAMES.subList(0, 5)))).hasSize(5);
    assertThat(templates(each("ERROR call to %s failed", NAMES)))
        .containsExactly("10 call to <*> failed");
  }

  @Test
  void aFailureIsNeverTakenForOneMoreValue() {
    List<String> lines = new ArrayList<>(each("the replica is %s", NAMES));
    lines.addAll(List.of("the replica is corrupt", "the replica is draining"));
    assertThat(templates(lines))
        .containsExactly(
            "10 the replica is <*>", "1 the replica is corrupt", "1 the replica is draining");
  }

  @Test
  void verbsReasonsAndExceptionsAreWording() {
    assertThat(
            templates(
                each("Unable to %s the file", List.of("read", "write", "lock", "move", "sync"))))
        .hasSize(5);
    assertThat(templates(each("pod gone reason=%s", List.of("Evicted", "Preempt")))).hasSize(2);
    assertThat(templates(each("the job threw a.%sException again", NAMES))).hasSize(10);
  }

  @Test
  void serverErrorsStandApartInAnAccessLog() {
    assertThat(
            templates(
                each(
                    "10.0.0.1 - - \"GET /a HTTP/1.1\" %s 17", List.of("200", "304", "404", "503"))))
        .containsExactly(
            "3 <*> - - \"GET /a HTTP/<*>\" <*>", "1 <*> - - \"GET /a HTTP/<*>\" 503 <*>");
  }

  @Test
  void levelsNeverShareAGroup() {
    assertThat(Miner.group(List.of("INFO sync ended", "ERROR sync ended"), line -> line))
        .extracting(Miner.Group::level)
        .containsExactly("INFO", "ERROR");
  }

  @Test
  void noPartOfAnEncodedKeyIsShown() {
    assertThat(
            templates(
                List.of("MIIEvQ/abc/IBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7/VJTUt9Us")))
        .containsExactly("1 <*>");
  }

  @Test
  void endlessVarietyKeepsFewGroupsEveryCountAndTheRareError() {
    Random random = new Random(1);
    Miner<long[]> miner = new Miner<>(() -> new long[1], (a, b) -> new long[] {a[0] + b[0]});
    for (int i = 0; i < 60_000; i++) {
      String line =
          i == 30_000
              ? "FATAL disk gone"
              : i % 10 == 0
                  ? "tick " + i
                  : Stream.generate(() -> word(random)).limit(8).collect(joining(" "));
      miner.add(line)[0]++;
    }
    List<Miner.Group<long[]>> groups = miner.groups();
    assertThat(groups).hasSizeLessThan(12_000).allMatch(group -> group.count() == group.tally()[0]);
    assertThat(groups.stream().mapToLong(Miner.Group::count).sum()).isEqualTo(60_000);
    assertThat(groups.stream().map(group -> group.count() + " " + group.template()))
        .contains("1 disk gone", "5999 tick <*>");
    assertThat(groups.getFirst().template()).isEqualTo(Miner.OTHERS);
  }

  @Test
  void endlessNamesInOneTemplateStayOneGroup() {
    Random random = new Random(2);
    assertThat(
            templates(
                Stream.generate(() -> "parcel for " + word(random) + " left the depot")
                    .limit(50_000)
                    .toList()))
        .containsExactly("50000 parcel for <*> left the depot");
  }

  @Provide
  Arbitrary<List<String>> logs() {
    return Arbitraries.of(
            "a",
            "user",
            "ann",
            "bob",
            "cyd",
            "dee",
            "failed",
            "ERROR",
            "status",
            "503",
            "7",
            "ms",
            "/x/1",
            "http://h/",
            "aa:bb:cc",
            " ",
            " ",
            " ",
            " ",
            "=",
            "\"",
            "'",
            ":",
            ".",
            "-",
            "/",
            "\\",
            "[",
            "]",
            "{",
            "}",
            "{\"msg\":",
            "\\u",
            "\n",
            "\tat a.B.c(",
            "Error",
            "12:00:00 ",
            "用户",
            "😀",
            "\033[")
        .list()
        .ofMaxSize(14)
        .map(parts -> String.join("", parts))
        .list()
        .ofMaxSize(60);
  }

  @Property(seed = "1", tries = 500)
  void anyLinesGroupAlikeInAnyOrder(@ForAll("logs") List<String> lines) {
    assertThat(partition(lines)).isEqualTo(partition(lines.reversed()));
    assertThat(partition(lines).stream().flatMap(List::stream))
        .containsExactlyInAnyOrderElementsOf(lines);
  }

  @Property(seed = "2", tries = 300)
  void aSignaturesPhrasesAreInItsMessage(@ForAll("logs") List<String> lines) {
    for (String line : lines) {
      assertThat(Signature.phrases(line)).allMatch(Entry.parse(line).message()::contains);
    }
  }

  private static Set<List<String>> partition(List<String> lines) {
    return Miner.group(lines, line -> line).stream()
        .map(group -> group.tally().stream().sorted().toList())
        .collect(Collectors.toSet());
  }
}
