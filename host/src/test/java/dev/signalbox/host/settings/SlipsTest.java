package dev.signalbox.host.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.signalbox.host.safety.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Secrets as people mistype them in YAML. */
class SlipsTest {
  @TempDir Path folder;
  private final Secrets secrets = new Secrets();

  private SourceSettings read(String more) throws IOException {
    Document document =
        new Document(Files.writeString(folder.resolve("s.yaml"), "name: a\ntype: b\n" + more));
    return new Section(
            document,
            List.of(),
            document.root(),
            new Environment(Map.of("TOKEN", "t0ken")),
            secrets)
        .bind(SourceSettings.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{bearer:hunter2}|a space after each colon",
        "{bearer: a,hunter2}|with a comma",
        "bearer: !hunter2|needs quotes",
        "bearer: &hunter2|needs quotes",
        "bearer: *hunter2|needs quotes",
        "bearer: ${TOKEN:-hunter2}|only a shell reads",
        "bearer_file: [hunter2]|is a list"
      })
  void aSlipIsRefusedAtItsLineWithoutTheSecret(String auth, String cause) {
    assertThatThrownBy(() -> read("auth:\n  " + auth))
        .hasMessageContainingAll("s.yaml:4", cause)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void variablesAnchorsAndQuotedValuesStillRead() throws IOException {
    SourceSettings source =
        read(
            "tenant: &t '!a'\ndescription: *t\nauth:\n  bearer: ${TOKEN}\nheaders: {X-Team: payments}");
    assertThat(source.description()).isEqualTo("!a");
    assertThat(secrets.strike(source.auth().bearer().reveal())).isEqualTo("***");
    assertThat(secrets.strikeData(source.headers().get("X-Team").reveal())).isEqualTo("payments");
  }
}
