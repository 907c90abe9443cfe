package io.afterimage.benchmarks.workload;

import static io.afterimage.store.StoreBuilder.standardStore;

import io.afterimage.model.Extraction;
import io.afterimage.model.FieldType;
import io.afterimage.model.Model;
import io.afterimage.model.TransferDefinition;
import java.time.LocalDate;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Notes of some 170 characters, each with one entity of each of five kinds. */
public final class Notes {
  /** The store of the notes. */
  public static final String SOURCE = "notes";

  /** The store of their entities. */
  public static final String TARGET = "entities";

  /** How many each note has. */
  public static final int ENTITIES = 5;

  private static final int PRODUCTS = 1_000;

  private Notes() {}

  /** One note. */
  public record Note(long id, String body) {}

  /** So many notes, with ids from 1. */
  public static Iterable<Note> of(long seed, long count) {
    SplittableRandom random = new SplittableRandom(seed);
    return () -> LongStream.rangeClosed(1, count).mapToObj(id -> note(id, random)).iterator();
  }

  /** Both stores, and the transfer between them. */
  public static Model model() {
    Extraction step =
        Extraction.of("body", Extraction.Builtin.values())
            .pattern("ticket", "T-(\\d+)")
            .dictionary(
                "product",
                Extraction.Dictionary.of(
                    IntStream.range(0, PRODUCTS).mapToObj(Notes::product).toList()));
    return Model.of(
            standardStore(SOURCE).key("id", FieldType.BIGINT).field("body", FieldType.TEXT).build(),
            standardStore(TARGET)
                .key("id", FieldType.BIGINT)
                .key("entity_kind", FieldType.text(10))
                .key("entity_position", FieldType.INTEGER)
                .field("entity_value", FieldType.text(40))
                .build())
        .with(TransferDefinition.of("read_notes", SOURCE, TARGET).step(step));
  }

  private static Note note(long id, SplittableRandom random) {
    return new Note(
        id,
        "The customer called on %s about ticket T-%s, as the %s had arrived damaged. We agreed to refund EUR %s.%s and to write to buyer%s@example.org."
            .formatted(
                LocalDate.of(2020, 1, 1).plusDays(random.nextInt(2_000)),
                random.nextInt(1_000_000),
                product(random.nextInt(PRODUCTS)),
                random.nextInt(500),
                random.nextInt(10, 100),
                random.nextInt(100_000)));
  }

  private static String product(int number) {
    return "Model X" + number;
  }
}
