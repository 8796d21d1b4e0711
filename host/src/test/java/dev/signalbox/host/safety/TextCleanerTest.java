package dev.signalbox.host.safety;

import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.api.Cleaner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextCleanerTest {
  private final Secrets secrets = new Secrets();
  private final Cleaner cleaner = new TextCleaner(true, secrets);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      Authorization: Bearer abc.DEF-123 sent          | Authorization: Bearer *** sent
      {"authorization":"Basic dXNlcjpwYXNz"}          | {"authorization":"Basic ***"}
      DB_PASS=hunter2 started                         | DB_PASS=*** started
      <wsse:Password Type="t">x y</wsse:Password>     | <wsse:Password Type="t">***</wsse:Password>
      ran curl -s -u kim:hunter2 http://api           | ran curl -s -u kim:*** http://api
      -----BEGIN PGP PRIVATE KEY BLOCK----- lQOY      | ***
      using bearer sk1234567890                       | using bearer ***
      postgres://app:hunter2@db:5432/shop             | postgres://app:***@db:5432/shop
      redis://:p@ss@cache/0 failed                    | redis://:***@cache/0 failed
      login password=hunter2 user=kim                 | login password=*** user=kim
      {"db_password": "two words", "n": 1}            | {"db_password": "***", "n": 1}
      body="{\\"password\\":\\"x y\\"}"                   | body="{\\"password\\":\\"***\\"}"
      GET /v1/x?id=7&api_key=abc123&page=2            | GET /v1/x?id=7&api_key=***&page=2
      GET /maps?key=AIzaSy0&q=1                       | GET /maps?key=***&q=1
      access_token=opaque expired                     | access_token=*** expired
      got eyJhbGciOiJI.eyJzdWIiOiIx.c2ln back         | got *** back
      {"m":"sent\\nBearer abc123def"}                  | {"m":"sent\\nBearer ***"}
      Cookie: session=abc; theme=dark                 | Cookie: ***
      """)
  void credentialsAreMasked(String line, String masked) {
    assertThat(cleaner.clean(line)).isEqualTo(masked);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "trace_id=4bf92f3577b34da6a3ce929d0e0e4736 span_id=00f067aa0ba902b7",
        "Failed password for root from 10.0.0.1",
        "invalid token: expired",
        "missing bearer token",
        "max_tokens=500",
        "{\"url\":\"http://api:8080\",\"user\":\"kim@example.com\"}",
        "{\"url\":\"http://api\",\"user\":\"kim@example.com\"}",
        "GET http://api:8080?to=kim@example.com",
        "tests_pass=12",
        "authorization: denied",
        "PWD=/home/kim ; USER=root",
        "see https://example.com:8443/a@b",
        "付款失败：超时",
        "a\tb\nc"
      })
  void ordinaryTextIsLeftAlone(String line) {
    assertThat(cleaner.clean(line)).isEqualTo(line);
  }

  @Test
  void aPrivateKeyGoesWholeEvenWhenItsEndIsCutOff() {
    assertThat(
            cleaner.clean(
                "key: -----BEGIN RSA PRIVATE KEY-----\nMIIE\n-----END RSA PRIVATE KEY----- loaded"))
        .isEqualTo("key: *** loaded");
    assertThat(cleaner.clean("-----BEGIN PRIVATE KEY-----\nMIIE")).isEqualTo("***");
  }

  @Test
  void escapesGoBeforeMaskingSoThatTheyCannotHideACredential() {
    assertThat(cleaner.clean("\033[31mERROR\033[0m pass\033[1mword=x\007\r"))
        .isEqualTo("ERROR password=***");
  }

  @Test
  void withoutMaskingConfiguredSecretsAndControlsStillGo() {
    secrets.remember("s3cr3t-value");
    assertThat(new TextCleaner(false, secrets).clean("\033[2Jpassword=x s3cr3t-value"))
        .isEqualTo("password=x ***");
  }

  @Test
  void aFieldIsMaskedByItsName() {
    assertThat(cleaner.clean("http.request.headers.Authorization", "anything")).isEqualTo("***");
    assertThat(cleaner.clean("trace_id", "abc")).isEqualTo("abc");
  }

  @Test
  void aShortSecretIsStruckFromErrorsButIsNotTakenForDataThatLooksLikeIt() {
    secrets.remember("admin");
    assertThat(secrets.strike("bad password admin for administrator"))
        .isEqualTo("bad password *** for administrator");
    assertThat(secrets.strikeData("job=admin")).isEqualTo("job=admin");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "password=\"\\\"",
        "://a:",
        "eyJaaaaaaaaa-",
        "token",
        "bearer ",
        "\033]",
        "-----BEGIN PRIVATE KEY-----"
      })
  void aHugeRepetitiveLineOverflowsNoStack(String piece) {
    assertThat(cleaner.clean(piece.repeat(50_000) + "@")).doesNotContain("\033");
  }

  @Test
  void aPlainWordInAHeaderStaysInDataAndACredentialDoesNot() {
    secrets.rememberHeader("X-Team", "payments");
    secrets.rememberHeader("X-Api-Key", "swordfish");
    secrets.rememberHeader("X-Gate", "Bearer abcdef123456");
    assertThat(secrets.strikeData("payments swordfish abcdef123456")).isEqualTo("payments *** ***");
    assertThat(secrets.strike("unknown team payments")).isEqualTo("unknown team ***");
  }
}
