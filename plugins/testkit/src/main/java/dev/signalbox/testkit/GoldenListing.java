package dev.signalbox.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/**
 * The {@link PluginContract}, and a check that names, descriptions and schemas change only on
 * purpose. They are kept in {@code src/test/resources/listing.json}, which a run with {@code
 * -Dsignalbox.golden=write} writes anew.
 */
public interface GoldenListing extends PluginContract {
  @Test
  default void itsListingIsTheGoldenOne() throws IOException {
    Path golden = Path.of("src/test/resources/listing.json");
    String listing = Declared.listing(plugin());
    if ("write".equals(System.getProperty("signalbox.golden"))) {
      Files.createDirectories(golden.getParent());
      Files.writeString(golden, listing + "\n");
    }
    String cure = "%s; if the change is meant, run the tests with -Dsignalbox.golden=write";
    assertThat(golden).as(cure, golden).exists();
    assertThat(golden).as(cure, golden).usingCharset(UTF_8).hasContent(listing);
  }
}
