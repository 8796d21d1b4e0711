package dev.signalbox.dist.plugins;

import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.harness.Child;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import dev.signalbox.host.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class DigestReloadIT {
  @Test
  void replacingTheDigestLeavesNoThreadArchiveOrLoader() throws IOException {
    Path copy = Programs.scratch("product").resolve("signalbox");
    assertThat(Child.start("cp", "-a", Product.HOME.toString(), copy.toString()).exit().status())
        .isZero();
    Product product =
        new Product()
            .launcher(copy.resolve("bin/signalbox"))
            .settings("digest: {schedule: '0 8 1 1 *'}\nsources: [{name: shop, type: sample}]");
    try (Served served = Served.start(product, Programs.scratch("plugins"))) {
      assertThat(served.client().call("trigger_digest").text()).contains("done");
      served.awaitLog("\"tool\":\"trigger_digest\",\"source\":\"shop\"");
      String before = served.holdings();
      for (int i = 1; i <= 2; i++) {
        Files.write(
            copy.resolve("plugins/digest.jar"),
            Files.readAllBytes(Product.HOME.resolve("plugins/digest.jar")));
        int times = i;
        Served.await(
            "the new digest",
            () ->
                served.client().child().err().split("Plugin digest \\S+ is loaded", -1).length
                    > times);
        assertThat(served.client().call("get_latest_digest").structure().path("found").asBoolean())
            .isTrue();
      }
      served.awaitHoldings(before);
      assertThat(served.client().child().err()).doesNotContain("SLF4J", "Exception");
    }
    Folders.delete(copy);
  }
}
