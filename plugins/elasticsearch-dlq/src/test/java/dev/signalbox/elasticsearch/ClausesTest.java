package dev.signalbox.elasticsearch;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClausesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "level:error AND (log.level:x OR -@kind:y)|level log.level @kind",
        "\"note: this\" a\\:b|",
        "time:[2026-01-01T00:00:00Z TO *] _exists_:x|time",
        "path:/a b:c/|path"
      })
  void fieldsAreFoundOutsideLiterals(String query, String fields) {
    assertThat(String.join(" ", Clauses.fields(query))).isEqualTo(requireNonNullElse(fields, ""));
  }

  @Test
  void onlyAPlainConjunctionIsTakenApart() {
    assertThat(Clauses.required("level:error AND \"timed out\" status:>=500"))
        .extracting(Clauses.Clause::text)
        .containsExactly("level:error", "\"timed out\"", "status:>=500");
    assertThat(List.of("a OR b", "a AND NOT b", "a -b", "(a b)", "a || b"))
        .allSatisfy(query -> assertThat(Clauses.required(query)).isEmpty());
  }

  @Property(seed = "7", tries = 500)
  void everyClauseIsPartOfItsQuery(@ForAll String query) {
    assertThat(Clauses.required(query))
        .allSatisfy(clause -> assertThat(query).contains(clause.text()));
    assertThat(Clauses.fields(query)).allSatisfy(field -> assertThat(query).contains(field + ":"));
  }
}
