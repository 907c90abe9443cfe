package io.afterimage.server;

import io.afterimage.Warehouse;
import io.afterimage.server.Rejection.Cause;
import io.afterimage.store.DeltaStore;
import io.afterimage.store.ImageQuery;
import io.afterimage.store.Query;
import io.afterimage.store.RowQuery;
import java.io.IOException;
import java.time.LocalDate;

/** Rows, images and sums. */
record ReadApi(Warehouse warehouse) {
  void addTo(OpenApi api) {
    api.on("readRows", this::rows);
    api.on("readChanges", this::changes);
    api.on("query", this::query);
  }

  private void rows(Call call) throws IOException {
    RowQuery rows = warehouse.store(call.path("object")).rows();
    rows = call.text("where").map(rows::where).orElse(rows);
    rows = call.number("as_of").map(rows::asOf).orElse(rows);
    new ResultStream(call).rows(call.number("limit").map(rows::limit).orElse(rows));
  }

  private void changes(Call call) throws IOException {
    ImageQuery images = warehouse.store(call.path("object"), DeltaStore.class).changes();
    images = call.number("from").map(images::from).orElse(images);
    images = call.number("to").map(images::to).orElse(images);
    images = call.flag("net") ? images.net() : images;
    images = call.text("where").map(images::where).orElse(images);
    new ResultStream(call).images(call.number("limit").map(images::limit).orElse(images));
  }

  private void query(Call call) throws IOException {
    Query query =
        warehouse.query(call.path("object")).by(call.names("by")).figures(call.names("figures"));
    for (String figure : call.all("calculate")) {
      String[] parts = figure.split("=", 2);
      if (parts.length < 2) {
        throw Cause.BAD_REQUEST.because("The parameter calculate must be NAME=FORMULA.");
      }
      query = query.calculate(parts[0], parts[1]);
    }
    for (String column : call.names("sort")) {
      query =
          column.startsWith("-")
              ? query.sortByDescending(column.substring(1))
              : query.sortBy(column);
    }
    for (String conversion : call.names("convert")) {
      String[] parts = conversion.split("=", 2);
      query = parts.length == 1 ? query.convertTo(conversion) : query.convertTo(parts[0], parts[1]);
    }
    query = call.text("where").map(query::where).orElse(query);
    query = call.text("having").map(query::having).orElse(query);
    query = call.number("top").map(query::top).orElse(query);
    query = call.flag("totals") ? query.withTotals() : query;
    query = call.parsed("key_date", "a date", LocalDate::parse).map(query::keyDate).orElse(query);
    query = call.text("language").map(query::language).orElse(query);
    query = call.text("rates").map(query::rates).orElse(query);
    query = call.text("rate_date").map(query::rateDate).orElse(query);
    new ResultStream(call).rows(call.number("limit").map(query::limit).orElse(query));
  }
}
