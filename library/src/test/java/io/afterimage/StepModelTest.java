package io.afterimage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.afterimage.error.ModelException;
import io.afterimage.model.ApplyOption;
import io.afterimage.model.Extraction;
import io.afterimage.model.Model;
import io.afterimage.model.Plan;
import io.afterimage.model.TransferDefinition;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Steps in the model file, the catalog, plans and lineage, and those that are refused. */
class StepModelTest {
  private static final String MODEL =
      """
      stores:
        people:
          key: {id: integer}
          fields: {name: text(9), note: text, born: date, currency: text(3)}
          figures: {credit: {type: integer, unit: currency}}
        clicks: {type: write-optimized, delta: after-images, fields: {id: integer, note: text}}
        matched: {key: {id: integer}, fields: {match_group: bigint, name: text(9), born: date}}
        best: {key: {match_group: bigint}, fields: {name: text(9), born: date}}
        found: {key: {id: integer, entity_kind: text(9), entity_position: integer}, fields: {entity_value: text}}
        flat: {key: {id: integer}, fields: {entity_value: text}}
        ids: {key: {id: integer}}
        pairs: {key: {id: integer, match_group: bigint}}
        named: {key: {name: text(9)}, fields: {born: date}}
        credits: {key: {name: text(9)}, figures: {credit: integer}}
      transfers:
        find:
          from: people
          to: matched
          match:
            blocks: [born, [{phonetic: name}, "left(note, 2)"]]
            compare: [{edit: name, weight: 3}, born]
            threshold: 0.8
            largest_block: 50
        merge:
          from: matched
          to: best
          consolidate: {by: match_group, keep: {name: {newest: born}, born: min}}
        read:
          from: people
          to: found
          extract:
            from: note
            find: [email, date]
            patterns: {code: '[A-Z]{2}: \\d+'}
            dictionaries: {city: {Roma: Rome, "No": "1"}, mood: ["true", "a, b"]}
            date_order: mdy
            decimal_mark: ","
      """;

  private static Warehouse warehouse;

  @BeforeAll
  static void open(@TempDir Path folder) {
    warehouse = Warehouse.open(folder);
    warehouse.apply(ModelFile.parse(MODEL, "model.yaml"));
  }

  @AfterAll
  static void close() {
    warehouse.close();
  }

  @Test
  void stepsComeBackFromTheCatalogAndFromAnExportAsTheyWereApplied() {
    Model exported = ModelFile.parse(ModelFile.write(warehouse.model()), "export.yaml");

    assertThat(exported.transfers()).containsAll(ModelFile.parse(MODEL, "model.yaml").transfers());
  }

  @Test
  void theLargestDictionaryIsKeptWhole() {
    List<String> terms =
        IntStream.range(10_000, 20_000).mapToObj(i -> "x".repeat(195) + i).toList();
    TransferDefinition large =
        TransferDefinition.of("large", "people", "ids")
            .step(Extraction.of("note").dictionary("term", Extraction.Dictionary.of(terms)));

    warehouse.apply(Model.of().with(large));

    assertThat(warehouse.model().transfers().contains(large)).isTrue();
    warehouse.drop("large");
  }

  @Test
  void aPlanNamesEachSettingThatChanges() {
    String changed = MODEL.replace("0.8", "0.9").replace("born: min", "born: max");

    Plan plan = warehouse.apply(ModelFile.parse(changed, "model.yaml"), ApplyOption.DRY_RUN);

    assertThat(plan.changes())
        .extracting(Plan.Change::detail)
        .containsExactly("match threshold: 0.8 to 0.9", "keep born: min to max");
  }

  @Test
  void lineageLeadsThroughAStepToTheFieldsThatItReads() {
    assertThat(warehouse.lineage("matched.match_group").upstream())
        .extracting(link -> link.from().field())
        .containsExactly("born", "name", "note");
    assertThat(warehouse.lineage("found.entity_value").upstream())
        .extracting(link -> link.from() + " " + link.rule())
        .containsExactly(
            "people.note entity_value: extraction of date, email, code, city, mood from note");
    assertThat(warehouse.lineage("best").upstream().get(0).rule())
        .isEqualTo("delta, consolidation by match_group");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          clicks | ids   | extract: {from: note, find: date}                    | Lead clicks into a standard store
          people | ids   | mode: full, extract: {from: note, find: date}        | Remove mode: full
          people | flat  | extract: {from: note, find: date}                    | Add entity_kind to the key
          people | ids   | extract: {from: born, find: date}                    | Name a text field
          people | ids   | extract: {from: nope, find: date}                    | people has no field nope
          people | ids   | extract: {from: note}                                | it looks for nothing
          people | ids   | extract: {from: note, find: dates}                   | line 1: 'find'
          people | ids   | extract: {from: note, find: date, patterns: {date: x}} | two kinds of entity
          people | ids   | extract: {from: note, patterns: {p: '(?=a)b'}}       | pattern p is not valid
          people | ids   | extract: {from: note, patterns: {p: 'a*'}}           | matches where there is no text
          people | ids   | extract: {from: note, patterns: {p: '((a{999}){999}){999}'}} | pattern p is too large
          people | ids   | extract: {from: note, patterns: {p: '(a{50}){50}'}}  | pattern p is too large
          people | ids   | extract: {from: note, dictionaries: {d: {a: x, A: y}}} | two values
          people | ids   | extract: {from: note, find: date}, consolidate: {by: id} | only one of
          people | ids   | match: {blocks: born, compare: name, threshold: 1}   | no field of ids takes the group
          people | pairs | match: {blocks: born, compare: name, threshold: 1}   | cannot go into a key
          matched | pairs | match: {blocks: born, compare: name, threshold: 1}  | matched has already
          people | ids   | match: {blocks: {edit: name}, compare: name, threshold: 1} | exact or phonetic
          people | ids   | match: {blocks: born, compare: name, threshold: 85}  | line 1: a threshold cannot be 85
          people | ids   | match: {blocks: born, compare: nome, threshold: 1}   | nome
          people | ids   | match: {blocks: born, compare: {weight: 2}, threshold: 1} | just one of the keys
          people | named | consolidate: {by: note}                              | Declare it as text(n)
          people | named | consolidate: {by: name, keep: {born: longest}}       | Use max
          people | named | consolidate: {by: name, keep: {born: newest}}        | newest goes by a field
          people | named | consolidate: {by: name}, cleanse: {name: upper}      | Cleanse it on its way into people
          people | named | consolidate: {by: [name, born]}                      | Add born to the key
          people | credits | consolidate: {by: name}                            | Add currency to by
          """)
  void aStepThatCouldNotRunOrCouldDriftIsRefusedWithTheWayOut(
      String from, String to, String step, String phrase) {
    String yaml = "transfers: {a: {from: %s, to: %s, %s}}".formatted(from, to, step);

    assertThatExceptionOfType(ModelException.class)
        .isThrownBy(() -> warehouse.apply(ModelFile.parse(yaml, "model.yaml")))
        .withMessageContaining(phrase);
  }
}
