package io.afterimage.internal.transfer;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.Definitions;
import io.afterimage.internal.catalog.HeldRecords;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Cursor;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.read.OpenRead;
import io.afterimage.model.FieldDefinition;
import io.afterimage.store.ErrorStack;
import io.afterimage.store.FileInput;
import io.afterimage.store.HeldRecord;
import io.afterimage.store.Receipt;
import io.afterimage.store.Row;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The error stack of one transfer, for callers.
 *
 * @param id the transfer's, which outlasts its name
 */
record StackHandle(Catalog catalog, Dataflow dataflow, long id) implements ErrorStack {
  private static final int IDS_AT_ONCE = 500;

  @Override
  public String transfer() {
    return read((work, mapping) -> mapping.name());
  }

  @Override
  public io.afterimage.store.Selection<HeldRecord> records() {
    return new io.afterimage.store.Selection<>() {
      @Override
      public List<FieldDefinition> fields() {
        return read((work, mapping) -> mapping.source().definition().fields());
      }

      @Override
      public Stream<HeldRecord> stream() {
        return all();
      }

      @Override
      public long count() {
        return read((work, mapping) -> new HeldRecords(work, id).count());
      }
    };
  }

  @Override
  public HeldRecord record(long record) {
    return read(
        (work, mapping) ->
            Streams.stream(new HeldRecords(work, id).among(List.of(record)))
                .findFirst()
                .orElseThrow(() -> Corrections.notHeld("", mapping, record))
                .toRecord(mapping.source(), headerOf(mapping)));
  }

  @Override
  public void correct(long record, Map<String, ? extends @Nullable String> cells) {
    correct(corrections -> corrections.add(record, cells));
  }

  @Override
  public long correct(FileInput input) {
    return correct(corrections -> input.files().forEach(file -> corrections.add(file, input)));
  }

  @Override
  public long discard(Collection<Long> ids) {
    List<Long> distinct = ids.stream().distinct().toList();
    return write(
        (work, mapping) -> {
          HeldRecords stack = new HeldRecords(work, id);
          for (List<Long> some : Lists.partition(distinct, IDS_AT_ONCE)) {
            Set<Long> missing = new TreeSet<>(some);
            stack.among(some).forEachRemaining(held -> missing.remove(held.id()));
            if (!missing.isEmpty()) {
              throw Corrections.notHeld("", mapping, missing.iterator().next());
            }
            stack.discard(some);
          }

          return (long) distinct.size();
        });
  }

  @Override
  public long discardAll() {
    return write((work, mapping) -> new HeldRecords(work, id).discardAll());
  }

  @Override
  public Receipt retry() {
    return dataflow.retry(read((work, mapping) -> mapping.transfer()));
  }

  private Stream<HeldRecord> all() {
    AtomicReference<Mapping> found = new AtomicReference<>();
    OpenRead<@Nullable Object[]> rows =
        new OpenRead<>(
            catalog,
            session -> {
              Mapping mapping = mapping(catalog.definitions(session));
              found.set(mapping);
              HeldRecords stack = new HeldRecords(catalog.work(session, mapping.target().id()), id);
              Cursor cursor = session.cursor(stack.select(), HeldRecords.TYPES);
              return new OpenRead.Start<>(
                  null, session.handOver(cursor, HeldRecords.TYPES), row -> row);
            });
    Mapping mapping = Objects.requireNonNull(found.get());
    Row.Header header = headerOf(mapping);
    return Streams.stream(HeldRecords.gather(rows))
        .map(held -> held.toRecord(mapping.source(), header))
        .onClose(rows::close);
  }

  private long correct(Consumer<Corrections> adding) {
    return write(
        (work, mapping) -> {
          Corrections corrections = new Corrections(work, mapping);
          adding.accept(corrections);
          return corrections.finish();
        });
  }

  private <T> T read(BiFunction<Work, Mapping, T> reading) {
    return catalog.readModel(
        (session, definitions) -> {
          Mapping mapping = mapping(definitions);
          return reading.apply(new Work(session, mapping.target(), definitions), mapping);
        });
  }

  private <T> T write(BiFunction<Work, Mapping, T> writing) {
    return catalog.write(
        read((work, mapping) -> mapping.target().id()),
        work -> writing.apply(work, mapping(work.definitions())));
  }

  private Mapping mapping(Definitions definitions) {
    return Mapping.of(definitions.transfers().byId(id).stream().toList(), definitions).stream()
        .findFirst()
        .orElseThrow(
            () ->
                new RefusedException(
                    ErrorCode.NOT_FOUND, "The transfer has been dropped. Define it again."));
  }

  private static Row.Header headerOf(Mapping mapping) {
    return new Row.Header(mapping.source().definition().fieldNames());
  }
}
