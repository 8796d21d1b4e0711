package dev.signalbox.host.safety;

import dev.signalbox.api.Cleaner;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Cleans log text. Every pattern is linear in the text, and runs only where its cue occurs. */
public final class TextCleaner implements Cleaner {
  /** Group 1, if the pattern has one, stays; the rest of the match is masked. */
  private record Rule(Pattern pattern, List<String> cues) {
    Rule(String pattern, String... cues) {
      this(Pattern.compile(pattern), List.of(cues));
    }
  }

  private static final String NAMES =
      "pass(?:word|wd|phrase)|(?<=db_|smtp_|mysql_|redis_|pg)pass|secret|secret[_-]?(?:access[_-]?)?key|(?:api|access|private|account)[_-]?key";
  private static final String IS = "\\\\?[\"']?[ \\t]{0,3}(?:=>|[:=])[ \\t]{0,3}";
  private static final String VALUE =
      "(?:(?<=\\\\\")[^\"\\\\]++|(?<=\")(?:[^\"\\\\]++|\\\\.)++|(?<=')[^']++|[^\\s\"'\\\\&,;][^\\s\"&,;]*+)";
  // In raw JSON, a word may follow the n of an escaped newline.
  private static final String START = "(?:(?<![\\w-])|(?<=\\\\[nrt]))";
  private static final String OPEN = "(?:\\\\?\"|')?+";

  private static final class Patterns {
    static final Pattern CONTROLS =
        Pattern.compile(
            "(?=[^ -~])(?:\\x1b\\[[0-?]*+[ -/]*+[@-~]|\\x1b\\][^\\x07\\x1b]*+(?:\\x07|\\x1b\\\\)|\\x1b[()][0-9A-B]|[\\x00-\\x08\\x0b-\\x1f\\x7f-\\x9f\\u202a-\\u202e\\u2066-\\u2069\\ufeff])");
    static final Pattern FIELD =
        Pattern.compile("(?i)(?:" + NAMES + "|token|authorization|cookie|credentials?)$");
    static final List<Rule> RULES =
        List.of(
            new Rule(
                "()-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?s:.*?)(?:-----END [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----|\\z)",
                "private key"),
            new Rule(
                "(?i)(authorization"
                    + IS
                    + "\\[?"
                    + OPEN
                    + "(?:(?:bearer|basic|apikey|token|digest) )|authorization"
                    + IS
                    + OPEN
                    + "(?=[\\w.~+/=-]{16}))[\\w.~+/=-]++",
                "authorization"),
            new Rule(
                "(?i)("
                    + START
                    + "bearer[ =:]{1,2})(?=[\\w.~+/=-]{16}|[\\w.~+/=-]{0,15}[\\d_])[\\w.~+/=-]{6,}+",
                "bearer"),
            new Rule(
                "(://[^\\s/:@\"]{0,200}+:)(?!\\d{2,5}[?,;'][^@]{0,200}[=:])[^\\s/\"]{1,500}(?=@)",
                "@"),
            new Rule(
                "(?i)((?:" + NAMES + ")" + IS + OPEN + "|--password )" + VALUE,
                "pass",
                "secret",
                "key"),
            new Rule(
                "(?i)(<(?:\\w{1,20}:)?(?:" + NAMES + ")(?: [^<>]{0,200}+)?>)[^<]++(?=</)", "</"),
            new Rule(
                "(\\bcurl [^\\n]{0,300}?(?:-u|--user) [\"']?[^\\s:]{1,100}+:)[^\\s\"']++", "curl "),
            // After "token: " prose is as likely as a credential, so the value must look like one.
            new Rule(
                "(?i)(token(?:\\\\?[\"']: ?|=)"
                    + OPEN
                    + "|token"
                    + IS
                    + OPEN
                    + "(?=[\\w.~+/-]{20}|[\\w.~+/-]{0,19}\\d)(?=[\\w.~+/-]{8}))"
                    + VALUE,
                "token"),
            new Rule(
                "(?i)("
                    + START
                    + "pwd=(?!/)|[?&](?:key|sig|auth|x-amz-signature|x-amz-credential|signature)=)[^\\s\"'&;]++",
                "pwd=",
                "key=",
                "sig",
                "auth=",
                "x-amz-"),
            new Rule("(?i)(cookie" + IS + OPEN + ")(?=[\\w.-]{1,80}=)[^\\n\"]++", "cookie"),
            new Rule("()" + START + "eyJ[\\w-]{8,}+\\.[\\w-]{8,}+\\.[\\w-]*+", "eyj"),
            new Rule(
                "(hooks\\.slack\\.com/services/|api\\.telegram\\.org/bot)[\\w/:-]++",
                "hooks.slack",
                "api.telegram"),
            new Rule(
                "()"
                    + START
                    + "(?:A[KS]IA[A-Z0-9]{16}|github_pat_\\w{30,}+|gh[pousr]_\\w{30,}+|glpat-[\\w-]{20,}+|xox[abprs]-[\\w-]{10,}+|sk-[\\w-]{32,}+|sk_live_\\w{16,}+)",
                "akia",
                "asia",
                "github_pat_",
                "ghp_",
                "gho_",
                "ghu_",
                "ghs_",
                "ghr_",
                "glpat-",
                "xox",
                "sk-",
                "sk_live_"));
  }

  private final boolean mask;
  private final Secrets secrets;

  public TextCleaner(boolean mask, Secrets secrets) {
    this.mask = mask;
    this.secrets = secrets;
  }

  @Override
  public String clean(String text) {
    String clean = secrets.strikeData(withoutControls(text));
    if (!mask) {
      return clean;
    }
    String lower = clean.toLowerCase(Locale.ROOT);
    for (Rule rule : Patterns.RULES) {
      for (String cue : rule.cues()) {
        if (lower.contains(cue)) {
          clean = rule.pattern().matcher(clean).replaceAll("$1" + Secrets.MASK);
          break;
        }
      }
    }
    return clean;
  }

  @Override
  public String clean(String field, String value) {
    return mask && !value.isEmpty() && Patterns.FIELD.matcher(field).find()
        ? Secrets.MASK
        : clean(value);
  }

  /**
   * The text without ANSI escapes, direction overrides, and controls other than newline and tab.
   */
  public static String withoutControls(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (isControl(c)) {
        return Patterns.CONTROLS.matcher(text).replaceAll("");
      }
    }
    return text;
  }

  private static boolean isControl(char c) {
    return c < 0x7f
        ? c < ' ' && c != '\n' && c != '\t'
        : c <= 0x9f || (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069) || c == 0xfeff;
  }
}
