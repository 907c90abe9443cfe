package io.afterimage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.afterimage.error.ModelException;
import io.afterimage.model.ApplyOption;
import io.afterimage.model.Lineage;
import io.afterimage.model.Model;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules for transfers, which no engine has a part in. */
class RefusedTransfersTest {
  private static final String OBJECTS =
      """
      stores:
        orders:
          key: {id: text(5)}
          fields: {shop: text(5), due: date, ratio: double}
          figures: {price: integer}
        more: {key: {id: text(5)}, fields: {shop: text(5)}, figures: {price: integer}}
        copy: {key: {id: text(5)}, fields: {shop: text(5)}, figures: {price: integer}}
        folded: {key: {id: {type: text(5), conversion: upper}}, figures: {price: integer}}
        parts:
          key: {origin: {type: text(5), conversion: upper}, id: text(5)}
          figures: {price: integer}
        totals: {key: {shop: text(5)}, figures: {price: {type: integer, update: sum}}}
        lows: {key: {id: text(5)}, figures: {price: {type: integer, update: min}}}
        latest: {key: {id: text(5)}, fields: {due: date, note: text}, sequence: due}
        plan: {type: direct-update, key: {id: text(5)}, fields: {shop: text(5)}, figures: {price: integer}}
        unsaid: {type: write-optimized, fields: {id: text(5)}}
        afters: {type: write-optimized, delta: after-images, fields: {id: text(5), shop: text(5), due: date}, figures: {price: integer}}
        adds: {type: write-optimized, delta: additive, fields: {id: text(5), shop: text(5)}, figures: {price: integer}}
      characteristics:
        shop: {type: text(5), attributes: {city: text(5)}}
      rates:
        fx: {}
      cubes:
        sales: {dimensions: {shop: text(5)}, figures: {price: integer}}
        cities: {dimensions: {city: text(5)}, figures: {size: integer}}
      """;

  private static Warehouse warehouse;

  @BeforeAll
  static void open(@TempDir Path folder) {
    warehouse = Warehouse.open(folder);
    warehouse.apply(ModelFile.parse(OBJECTS, "objects.yaml"));
  }

  @AfterAll
  static void close() {
    warehouse.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a: {from: orders}                                        | line 1: transfer a lacks 'to'
          a: {from: orders, to: copy, mode: fast}                  | cannot be 'fast'
          a: {from: orders, to: copy, map: {shop: {look: city}}}   | lookup, convert and function
          a: {from: orders, to: nowhere}                           | there is no object nowhere
          copy: {from: orders, to: more}                           | name of a transfer and of something else
          a: {from: orders, to: copy, map: {cost: price}}          | copy has no field cost
          a: {from: orders, to: copy, map: {price: prize + 1}}     | Did you mean price?
          a: {from: orders, to: copy, map: {shop: 'web'}}          | in a model file "'web'"
          a: {from: orders, to: copy, map: {shop: due}}            | due (date) cannot become text(5)
          a: {from: orders, to: copy, map: {price: ratio}}         | Make it exact with round
          a: {from: orders, to: copy, map: {price: 1.5}}           | transfer a, field price
          a: {from: orders, to: copy, where: price}                | something true or false
          a: {from: orders, to: copy, where: due < current_date}   | current_date
          a: {from: orders, to: copy, map: {price: random()}}      | random
          a: {from: orders, to: parts}                             | field origin: it is in the key of parts
          a: {from: orders, to: copy, map: {id: null}}             | field id: it is in the key of copy
          a: {from: orders, to: cities}                            | it writes nothing
          a: {from: sales, to: totals}                             | sales is a cube
          a: {from: plan, to: copy}                                | Say mode: snapshot
          a: {from: unsaid, to: copy}                              | Give it delta
          a: {from: orders, to: plan}                              | cannot follow a change log
          a: {from: orders, to: plan, mode: snapshot}              | takes only after images
          a: {from: afters, to: adds}                              | says delta: additive, but would get after images
          a: {from: afters, to: sales}                             | after images into the cube sales
          a: {from: afters, to: totals}                            | after images into the sum totals.price
          a: {from: afters, to: copy, update: {price: sum}}        | after images into the sum copy.price
          a: {from: adds, to: sales, mode: full}                   | repeated full loads into the cube
          a: {from: adds, to: totals, mode: full}                  | repeated full loads into the sum
          a: {from: plan, to: sales, mode: snapshot}               | snapshots into the cube
          a: {from: adds, to: copy}                                | additive records would overwrite copy.price
          a: {from: afters, to: latest}                            | Give note a rule
          a: {from: afters, to: copy, update: {shop: max}}         | only for a figure
          a: {from: orders, to: lows}                              | lows.price has update: min
          a: {from: orders, to: latest}                            | sequence field due
          a: {from: orders, to: copy, update: {price: sum}}        | overrides the update rule of price
          a: {from: orders, to: folded}                            | no unconverted copy of id
          a: {from: orders, to: copy, map: {id: lower(id)}}        | no unconverted copy of id
          a: {from: orders, to: orders}                            | a (orders to orders)
          a: {from: orders, to: more}, b: {from: more, to: copy}, c: {from: copy, to: orders}, d: {from: copy, to: sales} | rows: a (orders to more), b (more to copy), c (copy to orders). Remove
          a: {from: orders, to: copy}, b: {from: more, to: copy}   | a and b both overwrite copy.shop
          a: {from: orders, to: sales}, b: {from: adds, to: sales} | only a reads a change log
          a: {from: afters, to: copy}, b: {from: plan, to: copy, mode: full} | a and b both load copy
          a: {from: orders, to: parts, map: {origin: "'x'"}}, b: {from: more, to: parts, map: {origin: "'X '"}} | both overwrite parts.price
          a: {from: orders, to: cities, map: {city: {lookup: city, in: shop}}}   | cities.city is in a cube
          a: {from: orders, to: totals, map: {shop: {lookup: city, in: shop}}}   | totals.shop is in the key
          a: {from: orders, to: totals, map: {price: {lookup: price, in: more}}} | totals.price is a sum
          a: {from: orders, to: sales, map: {price: {convert: price, from: shop, to: id, at: due, rates: fx}}}  | sales.price is in a cube
          a: {from: orders, to: copy, map: {price: {convert: price, from: shop, to: id, at: due, rates: more}}} | more holds no rates
          a: {from: orders, to: copy, map: {shop: {lookup: city, in: shop, at: due}}}        | does not depend on time
          a: {from: orders, to: copy, map: {shop: {lookup: city, in: shop, by: {city: id}}}} | is found by shop
          a: {from: orders, to: copy, map: {price: {lookup: price, in: parts}}}  | origin, which orders lacks
          a: {from: orders, to: copy, map: {price: {lookup: city, in: shop}}}    | but shop.city is text(5)
          a: {from: orders, to: copy, map: {price: {lookup: price, in: adds}}}   | has no key
          a: {from: orders, to: copy, map: {price: {function: f, inputs: cost}}} | orders has no field cost
          """)
  void aTransferThatCouldGoWrongIsRefused(String transfers, String phrase) {
    assertThatExceptionOfType(ModelException.class)
        .isThrownBy(() -> warehouse.apply(model(transfers)))
        .withMessageContaining(phrase)
        .withMessageContaining("\nNothing was changed.");
    assertThat(warehouse.model().transfers()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a: {from: orders, to: lows, mode: snapshot}",
        "a: {from: plan, to: totals, mode: snapshot}",
        "a: {from: adds, to: copy, update: {price: sum}}",
        "a: {from: adds, to: sales}, b: {from: adds, to: sales, where: price > 5}",
        "a: {from: orders, to: totals}, b: {from: more, to: totals}",
        "a: {from: orders, to: parts, map: {origin: \"'x'\"}}, b: {from: more, to: parts, map: {origin: \"'y'\"}}",
        "a: {from: orders, to: copy, map: {shop: {lookup: city, in: shop, by: {shop: id}}}}, b: {from: copy, to: sales}",
        "a: {from: orders, to: copy, map: {price: {convert: price, from: shop, to: \"'EUR'\", at: due, rates: fx}}}",
        "a: {was: z, from: orders, to: latest, mode: full, map: {note: {function: f, version: 2, inputs: [id, due]}}}"
      })
  void eachWayOutIsAcceptedAndSurvivesAnExport(String transfers) {
    Model model = model(transfers);

    assertThat(warehouse.apply(model, ApplyOption.DRY_RUN).changes())
        .hasSameSizeAs(model.transfers());
    assertThat(ModelFile.parse(ModelFile.write(model), "export.yaml")).isEqualTo(model);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a: {from: paid, to: owed}",
        "a: {from: paid, to: cash}",
        "a: {from: paid, to: owed, map: {currency: coin}}, b: {from: more, to: owed}"
      })
  void aSumIsNotFedWithoutItsUnit(String transfers) {
    String model =
        """
        stores:
          paid:
            key: {id: text(5)}
            fields: {coin: text(3)}
            figures: {price: {type: integer, unit: coin}}
          owed:
            key: {id: text(5)}
            fields: {currency: text(3)}
            figures: {price: {type: integer, update: sum, unit: currency}}
        cubes:
          cash:
            dimensions: {currency: text(3)}
            figures: {price: {type: integer, unit: currency}}
        transfers: {%s}
        """
            .formatted(transfers);

    assertThatExceptionOfType(ModelException.class)
        .isThrownBy(() -> warehouse.apply(ModelFile.parse(model, "units.yaml")))
        .withMessageContaining("does not write its unit currency");
  }

  @Test
  void amountsAreNotAddedAcrossTheUnitsThatTheirSourceDeclares() {
    String model =
        """
        stores:
          paid:
            key: {id: text(5)}
            fields: {coin: text(3), shop: text(5)}
            figures: {price: {type: integer, unit: coin}}
        cubes:
          cash: {dimensions: {shop: text(5)}, figures: {price: integer}}
        transfers:
          feed: {from: paid, to: cash%s}
        """;
    Model mixed = ModelFile.parse(model.formatted(""), "units.yaml");
    Model inEuros = ModelFile.parse(model.formatted(", where: coin = 'EUR'"), "units.yaml");

    assertThatExceptionOfType(ModelException.class)
        .isThrownBy(() -> warehouse.apply(mixed))
        .withMessageContaining("whatever its coin");
    assertThat(warehouse.apply(inEuros, ApplyOption.DRY_RUN).changes()).hasSize(3);
  }

  @Test
  void aChartShowsARuleAsTextWhateverItHolds() {
    Lineage.Node from = new Lineage.Node("end", null);
    Lineage.Link link =
        new Lineage.Link(
            from,
            new Lineage.Node("graph", "a_b"),
            "t",
            Lineage.Kind.FILTER,
            "a <> '\"|<b>#1;' \n%% `_x_` *");

    assertThat(new Lineage(from, List.of(), List.of(link)).toMermaid())
        .isEqualTo(
            """
            flowchart LR
              n0("end")
              n1["graph.a_b"]
              n0 -.->|"t: a #60;#62; '#34;#124;#60;b#62;#35;1#59;' #10;#37;#37; #96;#95;x_#96; #42;"| n1
            """);
  }

  private static Model model(String transfers) {
    return ModelFile.parse("transfers: {" + transfers + "}", "model.yaml");
  }
}
