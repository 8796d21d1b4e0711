package dev.signalbox.dist.plugins;

import static dev.signalbox.dist.harness.Programs.unchecked;
import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Failure;
import dev.signalbox.api.SignalPlugin;
import dev.signalbox.api.Source;
import dev.signalbox.api.Text;
import dev.signalbox.api.Tool;
import dev.signalbox.dist.harness.Programs;
import dev.signalbox.host.call.Progress;
import dev.signalbox.host.gate.Caller;
import dev.signalbox.host.json.JsonText;
import dev.signalbox.testkit.FakeUpstream;
import dev.signalbox.testkit.TestHost;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mockserver.model.HttpRequest;

class YamlToolsTest {
  record Echo(String query, @Nullable Long limit) {}

  record Echoed(String query, String source, @Nullable Long limit) {}

  record Named(String name) implements Source {}

  private static final SignalPlugin TARGETS =
      registry -> {
        registry.sourceType("store", context -> new Named(context.name()));
        registry.tool(
            Tool.reading("echo", "Echoes.")
                .on(
                    Named.class,
                    Echo.class,
                    Echoed.class,
                    (source, args) ->
                        Answer.of(new Echoed(args.query(), source.name(), args.limit()))));
        registry.tool(
            Tool.acting("wipe", "Acts.")
                .of(Tool.NoArguments.class, Text.class, (_, _) -> Answer.text("wiped")));
      };

  private static final String CALLS =
      """
      plugin: calls
      version: 1.0.0
      tools:
        - name: exact
          description: D
          arguments:
            s: {type: string, description: D}
            n: {type: integer, description: D, optional: true}
          call: echo
          with: {query: 'up{a="{{s}}"}', limit: '{{n}}'}
        - name: pattern
          description: D
          arguments: {s: {type: string, description: D}}
          call: echo
          with: {query: '"{{s|regex}}"', source: b}
        - name: mixed
          description: D
          arguments:
            level: {type: string, description: D, enum: [WARN, ERROR], default: WARN}
            over: {type: duration, description: D, default: 90m}
            all: {type: array, items: string, description: D}
          call: echo
          with: {query: '{{level}}[{{over}}] "{{all|regex}}" | line_format "{{.x}}"'}
        - {name: chained, description: D, call: exact, with: {s: fixed}}
        - {name: clear, description: D, call: wipe}
      """;

  private static TestHost shared;

  private static TestHost.Builder host(String... files) {
    Path folder = Programs.scratch("yaml");
    for (int i = 0; i < files.length; i++) {
      Path file = folder.resolve("p" + i + ".yaml");
      String text = files[i];
      unchecked(() -> Files.writeString(file, text));
    }
    return TestHost.with(TARGETS)
        .options("--plugins", folder.toString())
        .settings("sources: [{name: a, type: store, default: true}, {name: b, type: store}]");
  }

  @BeforeAll
  @BeforeContainer
  static void start() {
    shared = host(CALLS).start();
    assertThat(shared.host().shelf().faults()).isEmpty();
  }

  @AfterAll
  @AfterContainer
  static void stop() {
    shared.close();
  }

  @Property(seed = "6", tries = 300)
  void anyTextIsOneStringLiteralAndAPatternForItselfAlone(
      @ForAll
          @StringLength(max = 12)
          @Chars({
            '"', '\\', '\'', '`', '{', '}', 's', '\n', '.', '*', '|', '(', '$', '[', '?', '/', '日'
          })
          String text) {
    String query = (String) shared.call("exact", "s", text).at("/query");
    assertThat(JsonText.DEFAULT.read(query.substring("up{a=".length(), query.length() - 1)))
        .isEqualTo(text);
    Pattern pattern =
        Pattern.compile(
            (String)
                JsonText.DEFAULT.read((String) shared.call("pattern", "s", text).at("/query")));
    assertThat(text).matches(pattern);
    assertThat(text + "s").doesNotMatch(pattern);
    assertThat(pattern.matcher(text.replace('.', 's')).matches()).isEqualTo(!text.contains("."));
  }

  @Test
  void argumentsAreTypedAndTheSourceIsTheCallersChoice() {
    assertThat(shared.call("exact", "s", "{{n}}", "n", "7", "source", "b").text())
        .isEqualTo("{\"query\":\"up{a=\\\"{{n}}\\\"}\",\"source\":\"b\",\"limit\":7}");
    assertThat(shared.call("mixed", "level", "error", "all", List.of("a.b", "c")).at("/query"))
        .isEqualTo("ERROR[1h30m] \"(?:a\\\\.b|c)\" | line_format \"{{.x}}\"");
    assertThat(shared.call("chained", "source", "b").at("/source")).isEqualTo("b");
    assertThat(shared.call("exact", "s", "x", "n", "7 or 1").text())
        .contains("[invalid_argument] n", "not a number");
    assertThat(shared.call("mixed", "level", "x or y", "all", "a").text()).contains("ERROR, WARN");
    assertThat(shared.call("pattern", "s", "x", "source", "a").text())
        .contains("source is not a known argument");
  }

  @Test
  void aCallToolIsNoWayPastACallersLimits() {
    assertThat(offered(Caller.OPERATOR)).contains("exact", "pattern", "chained", "clear");
    assertThat(offered(Caller.STDIO)).contains("exact").doesNotContain("clear");
    assertThat(offered(new Caller("t", true, null, List.of("exact", "chained", "clear"))))
        .isEmpty();
    Caller onlyA = new Caller("t", false, List.of("a"), null);
    assertThat(offered(onlyA)).contains("exact").doesNotContain("pattern");
    assertThat(
            shared
                .host()
                .dispatcher()
                .call(onlyA, "exact", Map.of("s", "x", "source", "b"), Progress.NONE)
                .text())
        .contains("There is no source named \"b\"; the sources are: a (store).");
  }

  private static List<String> offered(Caller caller) {
    return shared.host().deployment().catalog().tools(caller).stream()
        .map(entry -> entry.listed().name())
        .toList();
  }

  @Test
  void requestsCarryTypedValuesToThePluginsOwnSources() {
    FakeUpstream upstream =
        new FakeUpstream()
            .answer("/find", "{\"hits\": [{\"password\": \"hunter2hunter2\"}]}")
            .answer("/many", "[" + "1,".repeat(1199) + "1]")
            .answer("/page", 200, "text/html", "<html>Sign in</html>");
    String web =
        """
        plugin: web
        version: 1
        tools:
          - name: find
            description: D
            arguments:
              n: {type: integer, description: D, default: 5, maximum: 9}
              tags: {type: array, items: {type: string}, description: D, optional: true}
              since: {type: time, description: D, optional: true}
            post: /find?tag={{tags}}&since={{since}}&q=a%20b
            body: {n: '{{n}}', tags: '{{tags}}', size: 5, text: '5', deep: [true, null]}
            pick: /hits/0
          - {name: fetch, description: D, arguments: {p: {type: string, description: D}}, get: '/{{p}}'}
          - {name: lost, description: D, get: /find, pick: /hitz}
        """;
    String other =
        "\ufeffplugin: other\r\nversion: 1\r\ntools:\r\n  - {name: elsewhere, description: D, get: /find}\r\n";
    try (TestHost host = host(web, other).source("web", upstream.url()).start()) {
      assertThat(host.call("find").text()).contains("password").doesNotContain("hunter2");
      host.call("find", "tags", List.of("x&y=z", "w"), "since", "now-1h", "n", 9);
      List<HttpRequest> sent = upstream.requests();
      assertThat(JsonText.string(JsonText.DEFAULT.read(sent.get(0).getBodyAsRawBytes())))
          .isEqualTo("{\"n\":5,\"size\":5,\"text\":\"5\",\"deep\":[true,null]}");
      assertThat(sent.get(0).getQueryStringParameterList()).hasSize(1);
      assertThat(sent.get(1).getQueryStringParameters().getValues("tag"))
          .containsExactly("x&y=z", "w");
      assertThat(sent.get(1).getFirstQueryStringParameter("since"))
          .isEqualTo("2026-01-01T11:00:00Z");
      assertThat(sent.get(1).getFirstQueryStringParameter("q")).isEqualTo("a b");
      assertThat(host.call("find", "n", 10).text()).contains("out of range");
      assertThat(host.call("fetch", "p", "many").at("/result_omitted")).hasToString("200");
      assertThat(host.call("fetch", "p", "page").error()).isEqualTo(Failure.Kind.BAD_RESPONSE);
      assertThat(host.call("lost").text()).contains("[bad_response]", "/hitz", "[hits]");
      assertThat(host.call("elsewhere").text()).contains("[not_configured]", "the type other");
      assertThat(host.host().deployment().catalog().find("find", Caller.STDIO)).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '^',
      textBlock =
          """
      ^call: echo;with: {query: 'up{a={{s}}}'}^         => 8 => outside double quotes
      ^call: echo;with: {query: 'a |= `"{{s}}"`'}^      => 8 => outside double quotes
      ^call: echo;with: {query: '"a\\" {{s}}'}^         => 8 => does not close
      ^call: echo;with: {query: '"\\{{s}}"'}^           => 8 => backslash
      ^call: echo;with: {query: '"{{s|raw}}"'}^         => 8 => unknown filter
      ^call: echo;with: {query: {{s}}}^                 => 8 => needs quotes
      ^call: echo;with: {qeury: '{{s}}'}^               => 8 => Did you mean "query"
      ^call: echo;with: {limit: '{{s}}'}^               => 8 => needs the argument "query"
      ^call: t;with: {s: '{{s}}'}^                      => 7 => cycle: t → t
      ^get: /a/{{z}}^                                   => 7 => not among the tool's arguments
      ^get: /a^                                         => 6 => arguments.s is never used
      ^get: /a/../{{s}}^                                => 7 => as a segment
      ^get: http://host/{{s}}^                          => 7 => does not start with /
      ^get: /a b/{{s}}^                                 => 7 => cannot hold
      ^get: /a?{{s}}=1^                                 => 7 => parameter's name
      ^get: /{{s}};pick: a.b^                           => 8 => not a JSON pointer
      ^get: /{{s}};body: {a: 1}^                        => 8 => only for a post
      ^get: /{{s}};post: /a^                            => 4 => exactly one of
      ^gett: /{{s}}^                                    => 7 => Did you mean "get"
      """)
  void aFaultyToolIsRefusedWithItsLine(String keys, int line, String cause) {
    refused("t", "{type: string, description: D}", keys.replace(";", "\n    "), line, cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
      t   => {type: object, description: D}                  => 6 => object without properties
      t   => {type: array, description: D}                   => 6 => array without items
      t   => {type: integer, description: D, default: x}     => 6 => not a number
      t   => {type: string, description: D, optional: true}  => 7 => Give the argument a default
      t   => {type: int, description: D, minimum: 1}         => 6 => arguments.s.type
      t   => {type: string}                                  => 6 => description is missing
      a.b => {type: string, description: D}                  => 4 => does not match
      """)
  void aFaultyDeclarationIsRefusedWithItsLine(
      String name, String argument, int line, String cause) {
    refused(name, argument, "get: /{{s}}", line, cause);
  }

  private static void refused(String name, String argument, String keys, int line, String cause) {
    String file =
        "plugin: p\nversion: 1\ntools:\n  - name: %s\n    description: D\n    arguments: {s: %s}\n    %s\n"
            .formatted(name, argument, keys);
    try (TestHost host = host(file).start()) {
      assertThat(host.host().shelf().faults())
          .singleElement()
          .asString()
          .contains("is not loaded", "p0.yaml:" + line + ":", cause);
      assertThat(host.host().shelf().owner("id", "p")).isEmpty();
    }
  }

  @Test
  void aCycleAcrossFilesIsRefusedAndAMissingTargetCostsOnlyItsTool() {
    String file =
        "plugin: %s\nversion: 1\ntools:\n  - {name: %1$s, description: D, call: %s}\n  - {name: %1$s2, description: D, call: wipe}\n";
    try (TestHost host =
        host(file.formatted("x", "y"), file.formatted("y", "x"), file.formatted("z", "ecko"))
            .start()) {
      assertThat(host.host().warnings())
          .satisfiesExactly(
              first -> assertThat(first).contains("p0.yaml is not loaded", "x → y → x"),
              second -> assertThat(second).contains("p1.yaml is not loaded", "y → x → y"),
              third ->
                  assertThat(third)
                      .contains("without its tool z", "p2.yaml:4", "Did you mean \"echo\""));
      assertThat(host.call("z2").text()).isEqualTo("wiped");
    }
  }
}
