package dev.signalbox.toolkit.logs;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SignatureTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " ~ ",
      quoteCharacter = '`',
      textBlock =
          """
      order 404 not shipped ~ order 503 not shipped
      order ORD-12345 rejected ~ order INV-99 rejected
      timed out after 500 ms ~ timed out after 1.5 s
      query returned 500 rows ~ query returned 404 rows
      no user 3f2b8c1e-aaaa-4bbb-8ccc-0123456789ab ~ no user deadbeef-dead-beef-dead-beefdeadbeef
      no customer cus_NffrFeUfnvxhib ~ no customer cus_9s6XKzkNRiz8i3
      bad session qXzTRbWkLp ~ bad session 8fk2
      locked user_id=ann ~ locked user_id=17
      missing ids [1, 2, 3] ~ missing ids [7]
      dial tcp 10.0.0.1:5432: refused ~ dial tcp 10.9.8.7:6543: refused
      no link to aa:bb:cc:0d:ee:ff ~ no link to 01:02:03:04:05:06
      GET /orders/17/items failed ~ GET /orders/9f3a/items failed
      no mail for ann@example.com ~ no mail for bob@example.org
      expired on Mon Jan 5 2026 ~ expired on Fri Oct 16 2026
      bad zip code 94110 ~ bad zip code 10001
      bad key dGhpcyBp/cyBhIGtleQ+aB3xYz ~ bad key QUJDREVG+aGlqa0xNbm9w/Zz9
      2026-01-01 12:00:00 ERROR [exec-1] lost ~ 2026-02-02 13:00:00 ERROR [main] lost
      订单12345支付失败 ~ 订单7支付失败
      """)
  void idsAndQuantitiesMakeNoDifference(String first, String second) {
    assertThat(Signature.of(first)).isEqualTo(Signature.of(second));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ~ ",
      quoteCharacter = '`',
      textBlock =
          """
      failed with status 503 ~ failed with status 404
      upstream returned 502 ~ upstream returned 429
      HTTP 500 from billing ~ HTTP 401 from billing
      HTTP/1.1 503 ~ HTTP/1.1 504
      POST /pay 503 ~ POST /pay 400
      call failed: 503 ~ call failed: 403
      statusCode=503 ~ statusCode=200
      ORA-00942 in batch ~ ORA-00001 in batch
      E11000 on insert ~ E11001 on insert
      SQLSTATE[23505] ~ SQLSTATE[42P01]
      SQL state 08006 ~ SQL state 40001
      exit code 137 ~ exit code 1
      [Errno 111] ~ [Errno 104]
      ERROR 1045 (28000) ~ ERROR 1062 (28000)
      error code PAY-4001 ~ error code PAY-4002
      getUserById failed ~ getCartById failed
      SSLHandshakeException ~ SQLTimeoutException
      S3 is down ~ EC2 is down
      GET /orders/17 failed ~ GET /users/17 failed
      call to payments failed ~ call to search failed
      订单12345支付失败 ~ 订单12345库存不足
      """)
  void codesAndWordsTellErrorsApart(String first, String second) {
    assertThat(Signature.of(first)).isNotEqualTo(Signature.of(second));
  }

  @Test
  void phrasesAreWholeTokensOfTheMessage() {
    assertThat(Signature.phrases("charge ch_91x failed with status 503 after 12 ms"))
        .containsExactly("charge", "failed with status 503 after");
  }

  @Test
  void aLongMessageIsCutWhereverItsIdsEnd() {
    String rest = " and then some".repeat(1000);
    assertThat(Signature.of("order 1" + rest)).isEqualTo(Signature.of("order 1234567" + rest));
  }
}
