package dev.signalbox.toolkit.logs;

import java.util.Set;
import java.util.regex.Pattern;

/** Tells a status or error code from an id or a quantity, by its form and its neighbours. */
final class Codes {
  private static final Pattern VENDOR =
      Pattern.compile(
          "(?:ORA|TNS|PLS|RMAN|MY|ERR|ERROR|HTTP|SQL|SQLSTATE|AADSTS|HHH|WFLY[A-Z]*)[-_]?\\d{3,6}[A-Z]?|E\\d{3,5}");
  private static final Pattern CODE =
      Pattern.compile("-?\\d{1,5}|\\d[\\dA-Z]{4}|[A-Z][A-Z_-]{0,15}\\d{1,6}|0x\\p{XDigit}{1,8}");
  private static final Pattern HTTP_ERROR =
      Pattern.compile("4(?:0\\d|1[0-8]|2[1-9]|31|51|99)|5(?:0[0-8]|1[01]|2\\d)");
  private static final Pattern COUNTED =
      Pattern.compile(" (?:[a-z]{2,}[^su\\W]s|ms|s|of|[kKMG]i?B)\\b");
  private static final Pattern REASON =
      Pattern.compile(
          " \\(?(?:Bad |Unauthorized|Forbidden|Not Found|Conflict|Too Many|Internal Server|Service Unav|Gateway Time)");
  private static final Set<String> ANNOUNCING =
      Words.set(
          """
      status statuscode status_code http_status httpstatus errno sqlstate sqlcode errcode errorcode
      error_code err_code exitcode exit_code exit response_code responsecode rc hresult signal http""");
  private static final Set<String> OTHER_CODES =
      Words.set(
          "zip postal area country promo coupon discount voucher verification confirmation product item tracking");
  private static final Set<String> REPORTING =
      Words.set(
          "returned responded replied answered response got received with failed upstream err exception");

  private Codes() {}

  /**
   * Whether a token with digits is a code.
   *
   * @param earlier the token before {@code previous}
   * @param end where the token ends in the text
   */
  static boolean isCode(String earlier, String previous, String token, String text, int end) {
    if (token.length() > 22 || token.indexOf('.') >= 0) {
      return false;
    }
    if (token.length() > 3
        && token.charAt(0) >= 'A'
        && token.charAt(0) <= 'Z'
        && VENDOR.matcher(token).matches()) {
      return true;
    }

    String cue = Words.lower(previous.substring(previous.lastIndexOf('.') + 1));
    if (ANNOUNCING.contains(cue)
        || cue.equals("error")
        || (cue.equals("code") && !OTHER_CODES.contains(Words.lower(earlier)))
        || (cue.equals("state") && earlier.equalsIgnoreCase("sql"))) {
      return CODE.matcher(token).matches() && !follows(COUNTED, text, end);
    }
    return token.length() == 3
        && token.charAt(0) >= '4'
        && HTTP_ERROR.matcher(token).matches()
        && ((REPORTING.contains(cue) || previous.contains("/") || Words.isException(previous))
            ? !follows(COUNTED, text, end)
            : follows(REASON, text, end));
  }

  static boolean isServerError(String code) {
    return code.length() == 3 && code.charAt(0) == '5';
  }

  private static boolean follows(Pattern pattern, String text, int at) {
    return pattern.matcher(text).region(at, text.length()).lookingAt();
  }
}
