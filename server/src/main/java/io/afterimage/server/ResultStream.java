package io.afterimage.server;

import io.afterimage.export.Cells;
import io.afterimage.export.RowWriter;
import io.afterimage.model.FieldDefinition;
import io.afterimage.store.Image;
import io.afterimage.store.ResultColumn;
import io.afterimage.store.Row;
import io.afterimage.store.Selection;
import io.javalin.http.ContentType;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Streams rows or images to a caller, exactly as {@code --format json} or {@code csv} would. */
final class ResultStream {
  private final Call call;
  private final boolean isCsv;

  ResultStream(Call call) {
    this.call = call;
    this.isCsv =
        call.parsed("format", "json or csv", Map.of("json", false, "csv", true)::get).orElse(false);
  }

  void rows(Selection<Row> rows) throws IOException {
    try (Stream<Row> stream = rows.stream()) {
      copy(Cells.columns(rows.fields()), stream.iterator(), Cells::of);
    }
  }

  void images(Selection<Image> images) throws IOException {
    try (Stream<Image> stream = images.stream()) {
      images(images.fields(), stream.iterator());
    }
  }

  void images(List<FieldDefinition> fields, Iterator<Image> images) throws IOException {
    copy(Cells.imageColumns(fields), images, Cells::of);
  }

  private <T> void copy(
      List<ResultColumn> columns, Iterator<T> items, Function<T, @Nullable Object[]> cells)
      throws IOException {
    List<String> names = columns.stream().map(ResultColumn::name).toList();
    call.request().contentType(isCsv ? "text/csv; charset=utf-8" : ContentType.JSON);
    Writer out =
        new BufferedWriter(
            new OutputStreamWriter(call.request().res().getOutputStream(), StandardCharsets.UTF_8));
    RowWriter writer = isCsv ? RowWriter.csv(out, names, false) : RowWriter.json(out, names);
    while (items.hasNext()) {
      writer.row(cells.apply(items.next()));
    }
    writer.end();
    out.flush();
  }
}
