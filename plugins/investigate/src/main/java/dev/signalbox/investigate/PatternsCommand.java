package dev.signalbox.investigate;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Cleaner;
import dev.signalbox.api.Command;
import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Json;
import dev.signalbox.api.PluginContext;
import dev.signalbox.api.Positional;
import dev.signalbox.api.Range;
import dev.signalbox.api.Terminal;
import dev.signalbox.api.Text;
import dev.signalbox.toolkit.logs.Folder;
import dev.signalbox.toolkit.logs.Levels;
import dev.signalbox.toolkit.logs.Miner;
import dev.signalbox.toolkit.logs.Urgency;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code signalbox patterns}. */
final class PatternsCommand {
  static final String CROWDED =
      "There were too many different lines to keep apart. The rarest are counted under "
          + Miner.OTHERS
          + ", so other counts are lower bounds.";

  private static final int SHOWN = 50;

  enum Output {
    TEXT,
    JSON
  }

  record Arguments(
      @Doc("The log to read; standard input if absent or -") @Positional @Nullable String file,
      @Doc("A table, or JSON with the line numbers of each pattern") @Default("text") Output output,
      @Doc("Patterns to show (default: " + SHOWN + " in the table, all in JSON)") @Range
          @Nullable Integer limit) {}

  private PatternsCommand() {}

  static Command command(PluginContext context) {
    return Command.of(
        "patterns",
        """
        Group the lines of a log by template, errors first.
        Examples:
          signalbox patterns app.log
          kubectl logs deploy/checkout | signalbox patterns --output json""",
        Arguments.class,
        (arguments, terminal, _) -> run(arguments, terminal, context));
  }

  private static int run(Arguments arguments, Terminal terminal, PluginContext context) {
    boolean json = arguments.output() == Output.JSON;
    Miner<LineNumbers> miner = new Miner<>(LineNumbers::new, LineNumbers::and);
    Folder<Long> folder =
        new Folder<>(
            (entry, numbers) -> {
              LineNumbers tally = miner.add(entry);
              tally.see(numbers.getFirst());
              if (json) {
                numbers.forEach(tally::keep);
              }
            });
    Cleaner cleaner = context.cleaner();
    read(arguments.file(), terminal, (line, number) -> folder.add(cleaner.clean(line), "", number));
    folder.flush();
    List<Miner.Group<LineNumbers>> groups = Urgency.rank(miner.groups());
    int limit =
        Math.min(
            groups.size(), requireNonNullElse(arguments.limit(), json ? groups.size() : SHOWN));
    if (json) {
      printJson(groups, limit, terminal.out(), context.json());
    } else {
      printTable(groups, limit, terminal);
    }
    if (groups.stream().anyMatch(group -> group.template().equals(Miner.OTHERS))) {
      terminal.err().println(CROWDED);
    }
    return 0;
  }

  private static void read(@Nullable String file, Terminal terminal, LogFile.Visitor visitor) {
    String path = requireNonNullElse(file, "-");
    try (InputStream in = path.equals("-") ? terminal.in() : Files.newInputStream(Path.of(path))) {
      LogFile.read(in, visitor);
    } catch (IOException e) {
      String cause =
          switch (e) {
            case NoSuchFileException _ -> "there is no such file";
            case AccessDeniedException _ -> "this user may not read it";
            default -> e.getMessage();
          };
      throw Failure.invalidArgument(
          "Cannot read " + (path.equals("-") ? "standard input" : path) + ": " + cause, "");
    }
  }

  /** Written piece by piece, since a large file has millions of line numbers. */
  private static void printJson(
      List<Miner.Group<LineNumbers>> groups, int limit, PrintStream out, Json json) {
    out.print("{\"patterns\":[");
    for (int i = 0; i < limit; i++) {
      Miner.Group<LineNumbers> group = groups.get(i);
      out.print(
          (i == 0 ? "\n" : ",\n")
              + "{\"template\":"
              + json.write(group.template())
              + ",\"count\":"
              + group.count()
              + (group.level().isEmpty() ? "" : ",\"level\":" + json.write(group.level()))
              + ",\"lines\":[");
      group.tally().print(out);
      out.print("]}");
    }
    out.println(
        "]"
            + (limit < groups.size() ? ",\"patterns_omitted\":" + (groups.size() - limit) : "")
            + "}");
  }

  private static void printTable(
      List<Miner.Group<LineNumbers>> groups, int limit, Terminal terminal) {
    PrintStream out = terminal.out();
    if (groups.isEmpty()) {
      out.println("The log has no lines.");
      return;
    }
    long entries = groups.stream().mapToLong(Miner.Group::count).sum();
    String number = "%" + Math.max(5, Long.toString(entries).length() + 1) + "s  ";
    String row = number + "%-5s  " + number;
    out.println(
        terminal.paint(Terminal.Style.BOLD, row.formatted("COUNT", "LEVEL", "LINE") + "TEMPLATE"));
    for (Miner.Group<LineNumbers> group : groups.subList(0, limit)) {
      String cells = row.formatted(group.count(), group.level(), group.tally().first());
      out.println(
          coloured(cells, group.level(), terminal)
              + terminal.wrap(Text.oneLine(group.template()), cells.length()));
    }
    out.println(
        counted(entries, "entry", "entries")
            + " in "
            + counted(groups.size(), "pattern", "patterns")
            + "."
            + (limit < groups.size()
                ? " " + (groups.size() - limit) + " not shown: raise --limit."
                : ""));
  }

  private static String coloured(String text, String level, Terminal terminal) {
    return Levels.rank(level) < Levels.rank("WARN")
        ? text
        : terminal.paint(Levels.isError(level) ? Terminal.Style.RED : Terminal.Style.YELLOW, text);
  }

  private static String counted(long count, String one, String many) {
    return count + " " + (count == 1 ? one : many);
  }
}
