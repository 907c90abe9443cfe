package io.afterimage.reliability;

import static io.afterimage.model.FieldType.BIGINT;
import static org.assertj.core.api.Assertions.assertThat;

import io.afterimage.model.StoreDefinition;
import io.afterimage.model.StoreType;
import io.afterimage.model.UpdateRule;
import io.afterimage.store.FileInput;
import io.afterimage.store.Request;
import io.afterimage.store.Row;
import io.afterimage.store.Store;
import io.afterimage.store.StoreBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A record that adds 1 to its key, so that a lost or doubled one shows in the key's total. */
public record Tally(long id, long amount) {
  /** More records than a load writes with its commit. */
  static final int SEVERAL_BATCHES = 17_000;

  static StoreDefinition store(String name, StoreType type) {
    return (type == StoreType.STANDARD
            ? StoreBuilder.standardStore(name)
                .key("id", BIGINT)
                .figure("amount", BIGINT, UpdateRule.SUM)
            : StoreBuilder.writeOptimizedStore(name).field("id", BIGINT).figure("amount", BIGINT))
        .build();
  }

  static List<Tally> records(int keys) {
    return LongStream.rangeClosed(1, keys).mapToObj(id -> new Tally(id, 1)).toList();
  }

  static FileInput file(Path file, int keys) {
    Stream<String> lines = records(keys).stream().map(record -> record.id + "," + record.amount);
    try {
      return FileInput.of(Files.write(file, Stream.concat(Stream.of("id,amount"), lines).toList()));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  static long loadsIn(Store store) {
    return store.requests().stream().filter(made -> made.kind() == Request.Kind.LOAD).count();
  }

  /** The number of loads that these rows add up to, which must be the same for every key. */
  static long wholeLoads(List<Row> rows, int keys) {
    Map<Object, Long> totals =
        rows.stream()
            .collect(
                Collectors.toMap(row -> row.get("id"), row -> (Long) row.get("amount"), Long::sum));
    if (totals.isEmpty()) {
      return 0;
    }
    assertThat(totals.size()).as("keys").isEqualTo(keys);
    assertThat(totals.values().stream().distinct()).as("totals of the keys").hasSize(1);
    return totals.get(1L);
  }
}
