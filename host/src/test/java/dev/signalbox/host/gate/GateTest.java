package dev.signalbox.host.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.signalbox.host.safety.Secrets;
import dev.signalbox.host.settings.ApiSettings;
import dev.signalbox.host.settings.Environment;
import dev.signalbox.host.settings.Options;
import dev.signalbox.host.settings.Settings;
import dev.signalbox.host.settings.SettingsException;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GateTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "10.0.0.0/8, 10.255.0.1, true",
    "10.0.0.0/8, 11.0.0.0, false",
    "192.0.2.128/25, 192.0.2.127, false",
    "192.0.2.128/25, 192.0.2.255, true",
    "192.0.2.7, 192.0.2.6, false",
    "0.0.0.0/0, 203.0.113.9, true",
    "0.0.0.0/0, ::1, false",
    "fd00::/8, fdff::1, true",
    "fd00::/8, fe00::1, false",
    "10.0.0.0/8, ::ffff:10.0.0.1, true"
  })
  void strangersAreAdmittedFromTheNamedNetworksAlone(
      String network, String address, boolean admitted) throws IOException {
    assertThat(
            gate("anonymous: ['" + network + "']")
                .stranger(InetAddress.ofLiteral(address), List.of("Host"))
                .isPresent())
        .isEqualTo(admitted);
  }

  @Test
  void noStrangerIsAdmittedByDefault() throws IOException {
    assertThat(gate("token: secret").stranger(InetAddress.getLoopbackAddress(), List.of()))
        .isEmpty();
  }

  @Test
  void theServersOwnNameAndAddressAreHostsButNoOthersAre() throws IOException {
    InetAddress own = InetAddress.ofLiteral("192.0.2.1");
    assertThat(gate("").accepts("192.0.2.1", "http://192.0.2.1:8930", own)).isTrue();
    assertThat(gate("").accepts("box.example.com", null, own)).isTrue();
    assertThat(gate("").accepts("example.com", null, own)).isFalse();
    assertThat(gate("").accepts("192.0.2.1", "http://192.0.2.2", own)).isFalse();
    assertThat(gate("").accepts("[2001:db8::1]", null, InetAddress.ofLiteral("2001:db8::1")))
        .isTrue();
  }

  @Test
  void aTokenReadsUnlessItsScopeSaysMore() throws IOException {
    Gate gate = gate("token: full, tokens: [{name: a, token: plain, sources: []}]");
    assertThat(gate.holder("bearer  plain ")).hasValue(new Caller("a", false, List.of(), null));
    assertThat(gate.holder("Bearer full")).hasValue(new Caller("api.token", true, null, null));
    assertThat(
            List.of(
                "", "plain", "Bearer", "Bearer ", "Bearer plai", "Bearer plainx", "Bearer Plain"))
        .allMatch(header -> gate.holder(header).isEmpty());
  }

  @Test
  void tokensThatBecomeEqualOrEmptyAdmitNobody() {
    Keyring keys =
        new Keyring(
            List.of(
                ApiSettings.Token.full(() -> "same"),
                ApiSettings.Token.full(() -> "same"),
                ApiSettings.Token.full(() -> "")));
    assertThat(keys.holder("same")).isEmpty();
    assertThat(keys.holder("")).isEmpty();
    assertThat(keys.faults()).hasSize(3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      tokens: [{name: a, token: hush1}, {name: a, token: hush2}] | "a" is empty, reserved or used twice
      tokens: [{name: anonymous, token: hush1}]                  | "anonymous" is empty, reserved or used twice
      token: hush1, tokens: [{name: a, token: hush1}]            | "api.token" and "a" have the same value
      tokens: [{name: a, token: hush1, scope: admin}]            | read, write
      tokens: [{name: a, token: hush1, source: [prod]}]          | Did you mean "sources"?
      tokens: [{name: a, token: hush1, sources: }]               | a key has no value
      tokens: [{name: a, token: hush1, sources: null}]           | Write [] for none
      tokens: [{name: a, token: hush1, calls_per_minute: 0}]     | out of range
      hosts: ['https://mcp.example.com']                         | not a bare name
      anonymous: [10.0.0.0/33]                                   | not a network
      anonymous: ['10.1/16']                                     | not a network
      anonymous: [localhost]                                     | not a network
      tls: {cert: cert.pem}                                      | is missing
      """)
  void doubtfulSettingsAreRefusedWithTheirCause(String api, String cause) {
    assertThatThrownBy(() -> gate(api))
        .isInstanceOf(SettingsException.class)
        .hasMessageContaining("signalbox.yaml")
        .hasMessageContaining(cause)
        .hasMessageNotContaining("hush");
  }

  @Test
  void aRateAllowsAMinutesWorthAtOnceAndThenAnEvenPace() throws IOException {
    AtomicLong now = new AtomicLong(-5);
    Quotas quotas =
        new Quotas(
            gate("tokens: [{name: a, token: plain, calls_per_minute: 6}]")::settings, now::get);
    Supplier<Integer> call = () -> quotas.within(new Caller("a", false, null, null), () -> 1);
    for (int hour = 0; hour < 2; hour++) {
      assertThat(Stream.generate(call).limit(6).toList()).hasSize(6);
      assertThatThrownBy(call::get)
          .hasMessageStartingWith("[busy]")
          .hasMessageEndingWith("in 10s.");
      now.addAndGet(Duration.ofSeconds(9).toNanos());
      assertThatThrownBy(call::get).hasMessageEndingWith("in 1s.");
      now.addAndGet(Duration.ofSeconds(1).toNanos());
      assertThat(call.get()).isOne();
      now.addAndGet(Duration.ofHours(1).toNanos());
    }
  }

  private Gate gate(String api) throws IOException {
    Path file = Files.writeString(folder.resolve("signalbox.yaml"), "api: {" + api + "}");
    ApiSettings settings =
        ApiSettings.read(
            Settings.load(
                    Options.parse(List.of("--config", file.toString())),
                    new Environment(Map.of()),
                    new Secrets())
                .root());
    return new Gate(() -> settings, List.of(), "box.example.com");
  }
}
