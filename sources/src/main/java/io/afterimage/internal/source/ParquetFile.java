package io.afterimage.internal.source;

import io.afterimage.error.RefusedException;
import io.afterimage.error.StorageException;
import io.afterimage.internal.engine.Cursor;
import io.afterimage.internal.engine.Engine;
import io.afterimage.internal.engine.EngineProvider;
import io.afterimage.internal.engine.Parquet;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Parquet, read by a DuckDB of its own, which spells each value exactly. */
final class ParquetFile extends CellFile {
  private static final Pattern NUMERIC =
      Pattern.compile(
          "U?(TINYINT|SMALLINT|INTEGER|BIGINT|HUGEINT)|FLOAT|DOUBLE|DECIMAL\\([\\d, ]+\\)");

  private final InputFile file;
  private final Table<?> table;
  private final List<Column> columns = new ArrayList<>();
  private final Header header;
  private final long rowCount;

  private record Column(String heading, Field<?> text, CellKind kind) {}

  ParquetFile(InputFile file, Predicate<String> ignored) {
    this.file = file;
    try (Pass pass = new Pass()) {
      Parquet parquet = pass.session.dialect().bulk().parquet().orElseThrow();
      this.table = parquet.read(file.path());
      describe(pass.session, "", null);
      refuseWideDecimals(parquet.wideDecimals(pass.session, file.path()), ignored);
      this.rowCount = pass.session.count(table, DSL.noCondition());
    } catch (StorageException failure) {
      throw unreadable(failure);
    }
    this.header = new Header(0, columns.stream().map(Column::heading).toList());
  }

  /** Adds the columns of the file, or the members of a struct, which go by headings such as a.b. */
  private void describe(Session session, String prefix, @Nullable Field<?> struct) {
    Field<?> all = struct == null ? DSL.field("*") : DSL.field("unnest({0})", struct);
    for (Record described : session.sql().fetch("describe select {0} from {1}", all, table)) {
      String name = described.get(0, String.class);
      String type = described.get(1, String.class);
      Field<?> value =
          struct == null
              ? DSL.field(DSL.name(name))
              : DSL.field("struct_extract({0}, {1})", struct, Sql.text(name));
      if (type.startsWith("STRUCT(") && type.endsWith(")")) {
        describe(session, prefix + name + ".", value);
      } else {
        CellKind kind = NUMERIC.matcher(type).matches() ? CellKind.NUMBER : CellKind.TEXT;
        columns.add(new Column(prefix + name, DSL.field(spelling(type), value), kind));
      }
    }
  }

  private void refuseWideDecimals(List<String> names, Predicate<String> ignored) {
    for (String name : names) {
      for (Column column : columns) {
        String heading = column.heading();
        if (("." + heading).endsWith("." + name) && !ignored.test(heading)) {
          throw file.refusal(
              "the column "
                  + Misfit.quoted(heading)
                  + " is a decimal of more than 38 digits, which cannot be read exactly",
              "Write it with fewer digits or as text, or skip it with --ignore");
        }
      }
    }
  }

  private static String spelling(String type) {
    if (type.endsWith("]") || type.startsWith("MAP(")) {
      return "cast(to_json({0}) as varchar)";
    }
    // Some writers do not mark their text as such. Bytes that are not UTF-8 become a NUL, which no
    // field takes, so that the column can still be ignored.
    return type.equals("BLOB")
        ? "case when {0} is not null then coalesce(try(decode({0})), 'binary data' || chr(0)) end"
        : "cast({0} as varchar)";
  }

  @Override
  public String place(long position) {
    return file.name() + ", row " + position;
  }

  @Override
  InputFile file() {
    return file;
  }

  @Override
  Header header() {
    return header;
  }

  @Override
  String headingPlace(int column) {
    return file.name();
  }

  @Override
  String headerAdvice() {
    return "Name the columns as the fields";
  }

  @Override
  boolean pointIsCustom() {
    return true;
  }

  @Override
  CellRows rows() {
    return new Pass();
  }

  private RefusedException unreadable(StorageException failure) {
    Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
    String complaint =
        String.valueOf(cause.getMessage())
            .replace(file.path().toAbsolutePath().toString(), file.name())
            .replaceFirst("(?s)^.*Error: ", "");
    return file.refusal(
        "this cannot be read as Parquet: " + Misfit.shown(complaint.lines().findFirst().orElse("")),
        "Get the whole file again, or name its format with --input-format");
  }

  private final class Pass implements CellRows {
    private final Engine engine;
    private final Session session;
    private final CellKind[] kinds = columns.stream().map(Column::kind).toArray(CellKind[]::new);
    private @Nullable Cursor cursor;
    private long position;

    Pass() {
      this.engine =
          EngineProvider.named("duckdb")
              .orElseThrow(
                  () ->
                      file.refusal(
                          "Parquet is read by DuckDB, which is not here",
                          "Add the artifact afterimage-engine-duckdb to the class path"))
              .open("jdbc:duckdb:", true, Map.of());
      this.session = engine.openSession();
      // Each further thread would hold row groups of its own, to keep their order.
      session.sql().execute("set threads = 1");
      session.sql().execute("set memory_limit = '1GB'");
      session.sql().execute("set temp_directory = ''");
      session.sql().execute("set TimeZone = 'UTC'");
    }

    @Override
    public @Nullable CellRow next() {
      @Nullable Object[] values;
      try {
        values = cursor().next();
      } catch (StorageException failure) {
        throw unreadable(failure);
      }
      if (values == null) {
        return null;
      }
      String[] cells = new String[values.length];
      for (int column = 0; column < cells.length; column++) {
        cells[column] = values[column] instanceof String text ? text : "";
      }
      return new CellRow(++position, cells, kinds);
    }

    private Cursor cursor() {
      if (cursor == null) {
        cursor =
            session.cursor(
                DSL.select(columns.stream().map(Column::text).toList()).from(table),
                Collections.nCopies(columns.size(), FieldType.TEXT));
      }
      return cursor;
    }

    @Override
    public long bytesRead() {
      return (long) ((double) position / Math.max(1, rowCount) * file.size());
    }

    @Override
    public void close() {
      if (cursor != null) {
        cursor.close();
      }
      session.close();
      engine.close();
    }
  }
}
