package io.afterimage.internal.source;

import io.afterimage.error.RefusedException;
import io.afterimage.model.DatabaseOrigin;
import io.afterimage.model.DatabaseOrigin.Rising;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.SourceDefinition;
import io.afterimage.model.StoreDefinition;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The table or the query of a source, open for one run. Its statements are plain standard SQL. */
public final class DatabaseTable implements AutoCloseable {
  private static final int FETCH_SIZE = 2_000;
  private static final String CHECK_IT = "Check the source's table or query, and the user's rights";

  private final DatabaseLink link;
  private final String from;
  private final DatabaseRow.Shape shape;
  private final String quote;

  /**
   * Connects, and matches the columns to fields.
   *
   * @param records the fields that its rows may send
   */
  public DatabaseTable(
      SourceDefinition source, StoreDefinition records, Map<String, String> environment) {
    DatabaseOrigin origin = (DatabaseOrigin) source.origin();
    this.link = new DatabaseLink(source.name(), origin.login(), environment);
    // The line break ends a comment with which a query may close.
    this.from = origin.table() == null ? "(" + origin.query() + "\n) q" : origin.table();
    try {
      this.quote = link.connection().getMetaData().getIdentifierQuoteString().strip();
      this.shape = new DatabaseRow.Shape(source, records, columns(), link);
    } catch (SQLException failure) {
      link.close();
      throw link.failed(failure, CHECK_IT);
    } catch (RefusedException refused) {
      link.close();
      throw refused;
    }
  }

  /** The fields that its rows send. */
  public List<FieldDefinition> sent() {
    return shape.sent();
  }

  /**
   * The mark through which a run reads now; empty if there is no row.
   *
   * @param before that of the last run
   */
  public Optional<Watermark> mark(Rising rising, @Nullable Watermark before) {
    DatabaseColumn column = shape.column(rising.column());
    checkWindow(column, rising);
    String name = quoted(column);
    if (first(
        "select " + name + " from " + from + " where " + name + " is null", ResultSet::next)) {
      throw link.refusal(
          "a row has no value in " + column.label() + ", so no delta would find it",
          "Fill it in, or give the source a query that leaves no value empty");
    }
    Optional<Object> highest =
        first(
            "select max(" + name + ") from " + from,
            row -> Optional.ofNullable(row.next() ? column.get(row, 1) : null));
    if (before != null
        && highest.filter(value -> !before.floor().getClass().isInstance(value)).isPresent()) {
      throw link.refusal(
          "the type of " + column.label() + " has changed since the last run",
          "Cast it back in a query, or define a new source");
    }
    return highest.map(value -> Watermark.after(before, value, rising));
  }

  /** Streams all rows, in the order of the rising column if there is one. */
  public void readAll(Consumer<DatabaseRow> sink) {
    read("", List.of(), sink);
  }

  /** Streams the rows from one mark's floor through another's highest value, in that order. */
  public void read(@Nullable Watermark before, Watermark through, Consumer<DatabaseRow> sink) {
    String name = quoted(shape.order().get(0));
    if (before == null) {
      read(" where " + name + " <= ?", List.of(through.highest()), sink);
    } else {
      read(" where " + name + " between ? and ?", List.of(before.floor(), through.highest()), sink);
    }
  }

  /** The refusal of a run, for a cause that lies in the source. */
  public RefusedException refusal(String cause, String wayOut) {
    return link.refusal(cause, wayOut);
  }

  @Override
  public void close() {
    link.close();
  }

  private void read(String where, List<Object> bounds, Consumer<DatabaseRow> sink) {
    String order = shape.order().isEmpty() ? "" : " order by " + list(shape.order());
    try (PreparedStatement statement =
        link.connection()
            .prepareStatement(
                "select " + list(shape.selected()) + " from " + from + where + order)) {
      statement.setFetchSize(FETCH_SIZE);
      for (int i = 0; i < bounds.size(); i++) {
        shape.order().get(0).bind(statement, i + 1, bounds.get(i));
      }
      try (ResultSet rows = statement.executeQuery()) {
        for (long number = 1; rows.next(); number++) {
          sink.accept(new DatabaseRow(shape, rows, number));
        }
      }
    } catch (SQLException failure) {
      throw link.failed(failure, "Run the transfer again once that is put right");
    }
  }

  private List<DatabaseColumn> columns() {
    return first(
        "select * from " + from + " where 1 = 0",
        none -> {
          ResultSetMetaData described = none.getMetaData();
          List<DatabaseColumn> all = new ArrayList<>();
          for (int i = 1; i <= described.getColumnCount(); i++) {
            all.add(new DatabaseColumn(described, i));
          }
          return all;
        });
  }

  private void checkWindow(DatabaseColumn column, Rising rising) {
    BigDecimal steps = rising.steps();
    boolean fits =
        switch (column.form()) {
          case NUMBER -> steps != null;
          case DATE, LOCAL_TIME, INSTANT -> steps == null || steps.signum() == 0;
          case OBJECT, TEXT ->
              throw link.refusal(
                  column.label() + " is no exact number, date or timestamp, so it cannot rise",
                  "Name another column under rising, or cast it in a query");
        };
    if (!fits) {
      throw link.refusal(
          "the window " + rising.window() + " does not suit " + column.label(),
          "Give a number for a number, and a duration such as 10m for a date or a timestamp");
    }
  }

  private interface Reader<T> {
    T read(ResultSet rows) throws SQLException;
  }

  private <T> T first(String query, Reader<T> reader) {
    try (PreparedStatement statement = link.connection().prepareStatement(query)) {
      statement.setFetchSize(1);
      try (ResultSet rows = statement.executeQuery()) {
        return reader.read(rows);
      }
    } catch (SQLException failure) {
      throw link.failed(failure, CHECK_IT);
    }
  }

  private String list(List<DatabaseColumn> columns) {
    return columns.stream().map(this::quoted).collect(Collectors.joining(", "));
  }

  private String quoted(DatabaseColumn column) {
    return quote + column.label().replace(quote, quote + quote) + quote;
  }
}
