package dev.signalbox.toolkit.logs;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Finds the words that are values, such as names, from how they vary among shapes that are
 * otherwise alike. Rows are split by their steadiest column until all that still varies is
 * plausibly a value, so the order of the lines does not matter.
 */
final class Variables {
  /** How many different words make a column a value. Fewer may be different events. */
  private static final int FEW = 4;

  /** The same, for weaker evidence: a leading word, or several columns at once. */
  private static final int MANY = 8;

  /** The same, for a word that is probably wording. */
  private static final int COUNTLESS = 50;

  /** Counting different words stops here. */
  private static final int PLENTY = 200;

  /** What the rows have in one place: how many different cells, and the least yielding role. */
  private record Column(
      int index, int distinct, Row.Role role, boolean hasValue, boolean inErrors) {
    static Column of(List<Row> rows, int index) {
      Set<String> seen = new HashSet<>();
      Row.Role role = Row.Role.VALUE;
      for (int i = 0; i < rows.size() && seen.size() < PLENTY; i++) {
        Row.Cell cell = rows.get(i).cells().get(index);
        seen.add(cell.text());
        role = cell.role().compareTo(role) > 0 ? cell.role() : role;
      }
      return new Column(
          index,
          seen.size(),
          role,
          seen.contains(""),
          Levels.isError(rows.getFirst().shape().key().level()));
    }

    /** Errors need more evidence: the name in one is often what its reader is after. */
    boolean isLoose() {
      return switch (role) {
        case VALUE, ASSIGNED -> !inErrors || hasValue || distinct >= FEW;
        case QUOTED, PLAIN -> distinct + (hasValue ? 1 : 0) >= (inErrors ? MANY : FEW);
        case LEADING -> distinct >= MANY;
        case TELLING -> distinct >= COUNTLESS;
        case FIXED -> false;
      };
    }
  }

  private Variables() {}

  /** For each shape with such words, the shape without them. */
  static Map<Shape.Key, Shape> find(Collection<Shape> shapes) {
    Map<Shape.Key, Shape> wider = new HashMap<>();
    shapes.stream()
        .map(Row::of)
        .collect(Collectors.groupingBy(Row::frame))
        .values()
        .forEach(rows -> split(rows, wider));
    return wider;
  }

  private static void split(List<Row> rows, Map<Shape.Key, Shape> wider) {
    if (rows.size() < 2) {
      return;
    }
    List<Column> varying = new ArrayList<>();
    List<Column> wording = new ArrayList<>();
    for (int i = 0; i < rows.getFirst().cells().size(); i++) {
      Column column = Column.of(rows, i);
      if (column.distinct() > 1) {
        varying.add(column);
      } else if (!column.hasValue()) {
        wording.add(column);
      }
    }
    if (areValues(varying, wording)) {
      for (Row row : rows) {
        long loose = 0;
        for (Column column : varying) {
          int word = row.cells().get(column.index()).word();
          loose |= word < 0 ? 0 : 1L << word;
        }
        wider.put(row.shape().key(), row.shape().without(loose));
      }
      return;
    }
    Column steadiest =
        Collections.min(
            varying,
            Comparator.comparing(Column::isLoose)
                .thenComparing(column -> column.role() == Row.Role.ASSIGNED)
                .thenComparingInt(Column::distinct));
    parts(rows, steadiest).forEach(part -> split(part, wider));
  }

  /** A few verbs in a column are set aside, and the other words there get another chance. */
  private static Collection<List<Row>> parts(List<Row> rows, Column column) {
    Function<Row, Row.Cell> cell = row -> row.cells().get(column.index());
    Predicate<Row> telling = row -> cell.apply(row).role() == Row.Role.TELLING;
    return column.role() == Row.Role.TELLING && !rows.stream().allMatch(telling)
        ? rows.stream().collect(Collectors.partitioningBy(telling)).values()
        : rows.stream().collect(Collectors.groupingBy(row -> cell.apply(row).text())).values();
  }

  private static boolean areValues(List<Column> varying, List<Column> wording) {
    if (wording.isEmpty() || !varying.stream().allMatch(Column::isLoose)) {
      return false;
    }
    List<Column> unsure =
        varying.stream().filter(column -> column.role() != Row.Role.ASSIGNED).toList();
    if (unsure.size() < 2) {
      return wording.size() > 1
          || unsure.stream()
              .allMatch(column -> column.role() != Row.Role.LEADING && column.distinct() >= MANY);
    }
    // Several words at the end of a line are as likely to be different messages under one heading.
    boolean enclosed =
        wording.getLast().index() > unsure.get(unsure.size() - 2).index()
            && wording.size() >= unsure.size();
    return unsure.stream()
        .allMatch(
            column -> column.distinct() >= MANY && (enclosed || column.role() == Row.Role.QUOTED));
  }
}
