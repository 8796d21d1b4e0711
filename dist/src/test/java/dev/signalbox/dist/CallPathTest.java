package dev.signalbox.dist;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Attempt;
import dev.signalbox.api.Call;
import dev.signalbox.api.Default;
import dev.signalbox.api.Env;
import dev.signalbox.api.Range;
import dev.signalbox.api.SignalPlugin;
import dev.signalbox.api.Source;
import dev.signalbox.api.Text;
import dev.signalbox.api.Tool;
import dev.signalbox.host.settings.SettingsException;
import dev.signalbox.testkit.TestHost;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the host does for every plugin, seen through one that knows nothing of it. */
class CallPathTest {
  record Broker(String name) implements Source {}

  record Cache() implements Source {}

  record Size(@Default("1") @Range(max = 9) @Env("BROKER_SIZE") int size) {}

  record Name(String name) {}

  record Mode(String mode) {}

  private static final SignalPlugin PLUGIN =
      registry -> {
        registry.sourceType(
            "broker",
            Broker.class,
            Size.class,
            (context, settings) -> {
              context.http();
              if (settings.size() == 9) {
                throw new IllegalStateException("no room");
              }
              return new Broker(context.name() + "/" + settings.size());
            });
        registry.sourceType("cache", _ -> new Cache());
        registry.tool(
            Tool.reading("which", "Names the broker.")
                .otherwise("warm")
                .on(
                    Broker.class,
                    Tool.NoArguments.class,
                    Name.class,
                    (broker, _) -> Answer.of(new Name(broker.name()))));
        registry.tool(
            Tool.reading("warm", "Uses a cache.")
                .on(
                    Cache.class,
                    Tool.NoArguments.class,
                    Text.class,
                    (_, _) -> Answer.text("warm")));
        registry.tool(
            Tool.reading("misbehave", "Fails.")
                .of(Mode.class, Text.class, CallPathTest::misbehave));
      };

  private static Answer<Text> misbehave(Mode arguments, Call call) {
    return switch (arguments.mode()) {
      case "link" -> throw new NoClassDefFoundError("org/example/Gone");
      case "recurse" -> misbehave(arguments, call);
      case "null" -> null;
      case "sleep" -> Answer.text(sleep(60_000));
      default ->
          Answer.text(
              call.each(List.of(0, 60_000, -1), 3, CallPathTest::sleep).stream()
                  .map(
                      attempt ->
                          attempt instanceof Attempt.Failed<String> failed
                              ? failed.failure().kind().toString()
                              : attempt.get())
                  .collect(joining(" ")));
    };
  }

  private static String sleep(int millis) {
    try {
      Thread.sleep(millis);
      return "done";
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private static TestHost.Builder host(String sources) {
    return TestHost.with(PLUGIN)
        .settings("sources: [" + sources.replace("URL", "url: 'http://127.0.0.1:1'") + "]");
  }

  private static String call(TestHost.Builder builder, String tool, Object... arguments) {
    try (TestHost host = builder.start()) {
      return host.call(tool, arguments).text();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {name: a, type: broker, URL}, {name: c, type: cache}                          |   | {"name":"a/1"}
      {name: a, type: broker, URL}, {name: b, type: broker, URL, default: true}     |   | {"name":"b/1"}
      {name: a, type: broker, URL}, {name: b, type: broker, URL, default: true}     | a | {"name":"a/1"}
      {name: a, type: broker, URL}, {name: b, type: broker, URL}                    |   | [invalid_argument] Several sources fit this tool, and none was named. Pass source, one of: a (broker), b (broker).
      {name: a, type: broker, URL}, {name: b, type: broker, URL, size: 9}           |   | a (broker), b (broker, failed to start)
      ``                                                                            |   | [not_configured] No source is configured, so nothing was looked at. A caller cannot add one: tell the operator
      {name: c, type: cache}                                                        |   | [not_configured] No source has what this tool needs (Broker); the sources are: c (cache). Use warm, which does work here.
      {name: c, type: gone}                                                         |   | No other tool stands in for it
      {name: a, type: broker, URL}, {name: c, type: cache}                          | c | [invalid_argument] Source "c" is of type cache, the wrong kind for this tool. Name one of: a (broker).
      {name: a, type: broker, URL}                                                  | z | needs a moment under serve, and a restart on stdio
      {name: a, type: broker, URL, size: 9}                                         | a | [not_configured] Source "a" failed to start: IllegalStateException: no room.
      {name: a, type: brokr, URL}                                                   | a | no loaded plugin has the source type "brokr". Did you mean "broker"?
      """)
  void aSourceIsChosenOrRefusedWithTheReason(String sources, String named, String expected) {
    assertThat(call(host(sources), "which", "source", named)).contains(expected);
  }

  @Test
  void theEnvironmentAddsItsTypesDefaultSource() {
    assertThat(
            call(
                host("{name: a, type: broker, URL, default: true}")
                    .source("broker", "http://127.0.0.1:1")
                    .variable("BROKER_SIZE", "3"),
                "which"))
        .isEqualTo("{\"name\":\"broker/3\"}");
    assertThat(call(host("").variable("BROKER_API_KEY", "k"), "which"))
        .contains("BROKER_API_KEY is set, but BROKER_URL is not");
    assertThatThrownBy(
            () ->
                host("{name: broker, type: cache}").source("broker", "http://127.0.0.1:1").start())
        .hasMessageContaining("already the name of the source at", "signalbox.yaml:1");
  }

  @ParameterizedTest
  @CsvSource({
    "link,NoClassDefFoundError: org/example/Gone",
    "recurse,StackOverflowError",
    "null,the tool gave no answer"
  })
  void whateverAPluginThrowsGetsAnAnswer(String mode, String reason) {
    assertThat(call(host(""), "misbehave", "mode", mode))
        .startsWith("[internal]")
        .contains(reason)
        .hasLineCount(1);
  }

  @Test
  void theDeadlineEndsAToolAndLeavesAFanOutWhatItHas() {
    TestHost.Builder quick = TestHost.with(PLUGIN).settings("limits: {call_timeout: 1s}");
    assertThat(call(quick, "misbehave", "mode", "sleep"))
        .startsWith("[timeout] The work did not end within 1s");
    assertThat(call(quick, "misbehave", "mode", "each")).isEqualTo("done timeout internal");
  }

  @Test
  void anExcludedToolIsUnknown() {
    assertThat(call(TestHost.with(PLUGIN).settings("tools: {exclude: ['w*']}"), "warm"))
        .startsWith("[invalid_argument] There is no tool named \"warm\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      `    timeuot: 5s`                      | :5: sources[0].timeuot is not a known setting. Did you mean "timeout"?
      `    timeout: 5`                       | :5: sources[0].timeout "5" has no unit
      `    size: 10`                         | :5: sources[0].size 10 is out of range
      `    auth: {bearer: '${NOT_SET}'}`     | :5: sources[0].auth.bearer reads the environment variable NOT_SET, which is not set
      `    auth: {bearer: ${NOT_QUOTED}}`    | put ${NAME} in quotes
      `    auth: {bearer_file: missing}`     | missing, which is missing or out of reach
      `    auth: {bearer: a, api_key: b}`    | :5: sources[0].auth is not valid: it takes only one of
      `    tls: {ca: signalbox.yaml}`        | signalbox.yaml holds no PEM certificate
      `    proxy: proxy:3128`                | :5: sources[0].proxy does not start with http:// or https://
      `    name: twice`                      | :5: the key "name" is given twice
      `  - {name: b, type: broker}`          | :5: sources[1].url is missing
      `  - {nmae: b, type: cache}`           | :5: sources[1].nmae is not a known setting. Did you mean "name"?
      `  - {name: a, type: cache}`           | :5: sources[1].name "a" is already the name of the source at
      `   password: hunter2: x`              | :5: this is not valid YAML
      `limit: {answer_bytes: 4096}`          | :5: limit is not a known setting. Did you mean "limits"?
      `verbose: true`                        | :5: verbose is not a known setting
      """)
  void badSettingsStopTheStartWithFileLineAndCause(String line, String expected) {
    TestHost.Builder builder =
        TestHost.with(PLUGIN)
            .settings(
                "sources:\n  - name: a\n    type: broker\n    url: http://127.0.0.1:1\n"
                    + line
                    + "\n");
    assertThatThrownBy(builder::start)
        .isInstanceOf(SettingsException.class)
        .hasMessageContainingAll("signalbox.yaml:5", expected)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void whatThisCommandDoesNotUseCannotStopIt() {
    try (TestHost host =
        TestHost.with(PLUGIN)
            .settings("api: {token: '${NOT_SET}'}\nreports: {schedule: daily}\n")
            .start()) {
      assertThat(host.host().warnings().toString())
          .contains("no loaded plugin reads the section \"reports\"", "No source is configured");
    }
  }
}
