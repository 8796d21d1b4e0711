package dev.signalbox.dist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.harness.Child;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Pseudoterminal;
import dev.signalbox.testkit.FakeUpstream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineIT {
  private final Product product = new Product();

  @Test
  void helpListsTheCommandsAndGivesExamples() {
    assertThat(product.run("--help").out().lines().map(line -> line.strip().split(" ")[0]))
        .contains("serve", "stdio", "tools", "call", "doctor", "promql", "patterns", "completion");
    for (String name : List.of("promql", "patterns", "plugin")) {
      Child.Exit help = product.run("help", name);
      assertThat(help.out())
          .startsWith("Usage: signalbox " + name)
          .containsPattern("Examples:\n.*signalbox ")
          .doesNotContain("\033");
      assertThat(help.status()).isZero();
    }
  }

  @Test
  void toolsListsTheCatalogAndDescribesOne() {
    assertThat(product.run("tools", "--demo").out())
        .containsPattern("(?m)^list_sources +List the configured sources");
    String shown =
        Pseudoterminal.plain(Pseudoterminal.run(product, 60, "tools", "query_metrics", "--demo"));
    assertThat(shown).contains("window? (string, default \"1h\")", "series_total (integer)");
    assertThat(shown.lines()).hasSizeGreaterThan(10).allMatch(line -> line.length() <= 60);
  }

  @Test
  void callPrintsTheWholeStructureAsJson() {
    Child.Exit exit =
        product.run("call", "query_metrics", "query=error_ratio", "--demo", "--output", "json");
    assertThat(exit.json().path("series")).hasSize(12);
    assertThat(exit.json().at("/series/11/points").size()).isGreaterThan(100);
    assertThat(exit.status()).isZero();
  }

  @Test
  void callWrapsATextAnswerInJson() {
    FakeUpstream upstream =
        new FakeUpstream()
            .answer(
                ".*",
                "{\"status\":\"success\",\"warnings\":[\"slow\"],\"data\":{\"resultType\":\"scalar\",\"result\":[0,\"7\"]}}");
    Child.Exit exit =
        product
            .variable("PROMETHEUS_URL", upstream.url())
            .run("call", "prometheus_query", "query=a==7", "--output=json");
    assertThat(exit.json().path("text").asString()).isEqualTo("scalar 7 @ 1970-01-01T00:00:00Z");
    assertThat(exit.json().path("notes").toString()).contains("slow");
    assertThat(upstream.requests().getFirst().getFirstQueryStringParameter("query"))
        .isEqualTo("a==7");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      call get_active_alerts|1|[not_configured]
      call list_source --demo|2|list_sources
      call query_metrics 1h --demo|2|is not name=value
      tools --config absent.yaml|2|absent.yaml: there is no such file
      promql up --sinse 1h|2|Did you mean "--since"?
      promql sum by job|2|has spaces in quotes
      help docter|2|Did you mean "doctor"?
      """)
  void aFailureGoesToStandardErrorWithItsStatus(String line, int status, String part) {
    Child.Exit exit = product.run(line.split(" "));
    assertThat(exit.err()).contains(part);
    assertThat(exit.out()).isEmpty();
    assertThat(exit.status()).isEqualTo(status);
  }

  @Test
  void bashCompletesCommandsOptionsToolsAndSources() {
    ProcessBuilder shell =
        product
            .settings("sources: [{name: prod, type: prometheus, url: 'http://127.0.0.1:1'}]")
            .command();
    shell.command(
        "bash",
        "-c",
        """
        source <("$0" completion bash)
        for COMP_LINE in "$@"; do COMP_POINT=${#COMP_LINE}; _signalbox "$0"; echo "${COMPREPLY[*]}"; done""",
        shell.command().getFirst(),
        "signalbox doc",
        "signalbox promql up --output g",
        "signalbox promql --to",
        "signalbox call list_sou",
        "signalbox call query_metrics wi",
        "signalbox call query_metrics source=",
        "signalbox doctor --config ");
    assertThat(new Child(shell, false).exit().out().lines())
        .containsExactly("doctor", "graph", "--token-file", "list_sources", "window=", "prod", "");
  }
}
