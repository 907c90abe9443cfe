package io.afterimage.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import io.afterimage.ModelFile;
import io.afterimage.Warehouse;
import io.afterimage.model.FolderOrigin;
import io.afterimage.store.DeltaStore;
import io.afterimage.store.FileInput;
import io.afterimage.store.Load;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Request;
import io.afterimage.store.StandardStore;
import io.afterimage.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A warehouse in mid-flight with every kind of object, and all that callers can see of one. */
record EveryKind(Warehouse warehouse, Path files) {
  private static final String MODEL =
      """
      stores:
        orders:
          key: {id: integer}
          fields: {customer: text(5), currency: text(3), due: date}
          figures:
            amount: {type: "decimal(9,2)", unit: currency}
        by_customer:
          key: {customer: text(5), currency: text(3)}
          figures:
            amount: {type: "decimal(15,2)", update: sum, unit: currency}
        afterimage:
          key: {id: text(4)}
          fields: {note: text, ratio: double, ok: boolean, day: date, at: timestamp, version: bigint}
          figures: {wide: "decimal(31,9)", small: "decimal(4,4)", whole: "decimal(18,0)", n: integer}
          sequence: version
        clicks:
          type: write-optimized
          delta: after-images
          fields: {visitor: text(9), page: text}
        last_page:
          key: {visitor: text(9)}
          fields: {page: text}
        budget:
          type: direct-update
          key: {team: text(9)}
          figures: {amount: integer}
        matched:
          key: {visitor: text(9)}
          fields: {match_group: bigint}
      characteristics:
        customer: {type: text(5), attributes: {region: text(9)}, texts: true}
      rates:
        fx: {}
      cubes:
        sales:
          dimensions: {customer: text(5), currency: text(3), due: date}
          figures:
            amount: {type: "decimal(15,2)", unit: currency}
          aggregates:
            monthly: [currency, due.month]
        visits:
          dimensions: {customer: text(5), at: timestamp}
          figures: {n: integer}
      sources:
        visit_files: {files: '%s/*.csv', delta: additive}
      transfers:
        read_visits: {from: visit_files, to: visits}
        to_sales: {from: orders, to: sales}
        to_customers: {from: orders, to: by_customer}
        to_pages: {from: clicks, to: last_page, checks: {known: "page <> '/e'"}, errors: 5}
        pair_up:
          from: last_page
          to: matched
          match: {blocks: [["left(page, 1)"]], compare: [{edit: visitor}], threshold: 0.6}
      chains:
        web:
          steps: {pages: {refresh: matched}}
        nightly:
          steps: {web: {chain: web}}
        books:
          steps: {sales: {refresh: sales}}
      """;

  private static final String ORDERS = "id,customer,currency,due,amount\n";
  private static final String EDGES =
      "recordmode,id,note,ratio,ok,day,at,version,wide,small,whole,n\n";

  void fill() throws IOException {
    Path inbox = Files.createDirectory(files.resolve("inbox"));
    warehouse.apply(ModelFile.parse(MODEL.formatted(inbox), "model.yaml"));
    Files.writeString(inbox.resolve("1.csv"), "customer,at,n\ndan,2026-03-29T02:30:00Z,1\n,,2\n");
    load("customer", "customer,region\nann,north\nbob,south\n");
    load("customer_texts", "customer,language,text\nann,en,Ann Ltd\n");
    load("fx", "from_unit,to_unit,valid_from,rate\nUSD,EUR,2020-01-01,0.5\n");
    load(
        "orders", ORDERS + "3,ann,EUR,2026-03-01,10\n1,bob,USD,2026-04-01,20.5\n2,ann,EUR,,0.01\n");
    load("clicks", "visitor,page\nzoe,/a\nabe,/b\nzoe,/c\n");
    warehouse
        .store("clicks")
        .load(List.of(Map.of("visitor", "max", "page", "/d")), LoadOptions.defaults());
    warehouse.refresh();
    warehouse
        .standardStore("orders")
        .subscription("billing")
        .deliver(images -> images.forEach(image -> {}));
    load("orders", ORDERS + "1,bob,USD,2026-04-01,22\n4,cy,EUR,2026-05-01,-7\n");
    warehouse.standardStore("orders").delete("id = 2");
    warehouse.standardStore("orders").subscription("audit").open().close();
    warehouse
        .store("orders")
        .load(file(ORDERS + "5,ann,EUR,2026-03-02,5\n"), LoadOptions.defaults());
    load("clicks", "visitor,page\nabe,/e\nzoey,/a\n");
    assertThat(warehouse.chains().run("nightly").error()).isNull();
    assertThat(warehouse.errors("to_pages").records().count()).isOne();
    load(
        "afterimage",
        EDGES
            + ",a,\" spaces, \"\"quotes\"\" \\N and\na line \",1e-300,true,0001-01-01,0001-01-01T00:00:00Z,1,"
            + "-9999999999999999999999.999999999,0.0001,999999999999999999,-2147483647\n"
            + ",b,ß😀,-1.7976931348623157e308,false,9999-12-31,9999-12-31T23:59:59.999999Z,1,0.000000001,-0.9999,10000,0\n"
            + ",c,,0.1,,1582-10-10,2026-03-29T02:30:00.000001Z,1,100000000,0,-100000000000000,\n"
            + ",😀😀😀😀,"
            + "😀".repeat(16_000)
            + ",4.9e-324,,,,9223372036854775807,9999999999999999999999.999999999,,,2147483647\n"
            + ",\"a\t\",\"\r\n \",1.7976931348623157e308,,1582-10-04,1582-10-10T12:00:00Z,-9223372036854775807,0,,,\n"
            + ",d,"
            + "x".repeat(32_000)
            + ",,,1969-12-31,1969-12-31T23:59:59.5Z,1,12345.678,,,\n");
    load("afterimage", EDGES + ",e,,,,,,1,,,,\n");
    long deletion = load("afterimage", EDGES + "D,e,,,,,,7,,,,\n");
    warehouse.standardStore("afterimage").purgeBefore(deletion);
    load("budget", "team,amount\nred,1\nblue,\n");
    // The last ids that were given out are in no table.
    try (Load abandoned = warehouse.store("budget").beginLoad()) {
      abandoned.add(Map.of("team", "none", "amount", 0));
    }
  }

  /** The next deltas and a rollback, which need all that was waiting, kept or hidden. */
  List<Object> goOn() throws IOException {
    long newest = warehouse.requests().stream().mapToLong(Request::id).max().orElseThrow();
    StandardStore orders = warehouse.standardStore("orders");
    assertThat(warehouse.refresh().requests())
        .filteredOn(request -> request.kind() == Request.Kind.ACTIVATION)
        .isNotEmpty()
        .allMatch(request -> request.id() > newest);
    load("orders", ORDERS + "3,eve,EUR,2026-06-01,11\n");
    orders.rollback(
        orders.requests().stream()
            .filter(request -> request.kind() == Request.Kind.LOAD)
            .toList()
            .get(1)
            .id());
    load("afterimage", EDGES + ",e,stale,,,,,6,,,,\n");
    load("clicks", "visitor,page\nmaxi,/f\nabe,/g\n");
    warehouse
        .errors("to_pages")
        .correct(
            warehouse.errors("to_pages").records().toList().get(0).id(), Map.of("page", "/ee"));
    assertThat(warehouse.chains().run("nightly").error()).isNull();
    Path inbox = ((FolderOrigin) warehouse.model().sources().get(0).origin()).folder();
    Files.writeString(inbox.resolve("2.csv"), "customer,at,n\nfay,,3\n");
    warehouse.refresh();
    List<Object> seen = new ArrayList<>(content());
    for (String subscriber : List.of("billing", "audit")) {
      orders
          .subscription(subscriber)
          .deliver(
              images ->
                  images.forEach(
                      image -> seen.add(List.of(subscriber, image.mode(), image.row()))));
    }
    return seen;
  }

  /** All there is to see, with every id, number and time. */
  List<Object> picture() {
    List<Object> seen = new ArrayList<>(content());
    seen.addAll(List.of(warehouse.model(), warehouse.modelHistory(), warehouse.requests()));
    seen.addAll(
        List.of(
            warehouse.chains().runs(null, 9),
            warehouse.passRates("to_pages"),
            warehouse.errors("to_pages").records().toList()));
    for (Store store : warehouse.stores()) {
      seen.add(store.status());
      if (store instanceof DeltaStore history) {
        seen.add(history.changes().toList());
      }
    }
    seen.add(
        warehouse
            .standardStore("orders")
            .rows()
            .asOf(warehouse.store("orders").requests().get(1).id())
            .toList());
    return seen;
  }

  private List<Object> content() {
    List<Object> seen = new ArrayList<>();
    for (Store store : warehouse.stores()) {
      assertThat(warehouse.check(store.name()).problems()).as(store.name()).isEmpty();
      seen.add(store.rows().toList());
    }
    seen.add(warehouse.query("sales").by("due.month").toList());
    seen.add(
        warehouse
            .query("sales")
            .by("customer.region")
            .convertTo("EUR")
            .rateDate("due")
            .where("due is not null")
            .toList());
    return seen;
  }

  private long load(String store, String csv) throws IOException {
    boolean queues = warehouse.store(store) instanceof StandardStore;
    return warehouse
        .store(store)
        .load(file(csv), queues ? LoadOptions.activating() : LoadOptions.defaults())
        .request();
  }

  private FileInput file(String csv) throws IOException {
    return FileInput.of(Files.writeString(files.resolve("load.csv"), csv));
  }
}
