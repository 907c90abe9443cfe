package io.afterimage.internal.source;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.record.SentRecord;
import io.afterimage.model.DatabaseOrigin;
import io.afterimage.model.DeltaKind;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.SourceDefinition;
import io.afterimage.model.StoreDefinition;
import io.afterimage.store.RecordMode;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One row of a source's database, as a record. */
public final class DatabaseRow implements SentRecord {
  private final Shape shape;
  private final long number;
  private final @Nullable Object[] raw;
  private final @Nullable Object[] values;
  private RecordMode mode = RecordMode.AFTER;
  private @Nullable Misfit misfit;

  /** What each column is to the fields. A column that is nothing to them is not read. */
  static final class Shape {
    private final SourceDefinition source;
    private final RecordRules rules;
    private final List<DatabaseColumn> all;
    private final DatabaseLink link;
    private final List<DatabaseColumn> selected = new ArrayList<>();
    private final List<DatabaseColumn> order = new ArrayList<>();
    private final BitSet sent = new BitSet();
    private final int[] targets;
    private final int identifying;

    Shape(
        SourceDefinition source,
        StoreDefinition records,
        List<DatabaseColumn> all,
        DatabaseLink link) {
      this.source = source;
      this.rules = new RecordRules(records);
      this.all = all;
      this.link = link;
      DatabaseOrigin.Rising rising = ((DatabaseOrigin) source.origin()).rising();
      if (rising != null) {
        Stream.concat(Stream.of(rising.column()), rising.key().stream())
            .map(this::column)
            .distinct()
            .forEach(order::add);
      }
      FieldNames names = new FieldNames(records);
      selected.addAll(order);
      all.stream()
          .filter(column -> !order.contains(column) && target(names, column) != Columns.SKIPPED)
          .sorted(Comparator.comparing(DatabaseColumn::label))
          .forEach(selected::add);
      this.targets = selected.stream().mapToInt(column -> target(names, column)).toArray();
      // A row that adds counts once, whatever becomes of it. A row's state counts each time.
      this.identifying = source.delta() == DeltaKind.AFTER_IMAGES ? selected.size() : order.size();
      checkFields(records);
    }

    /** The rising column and the key; they are the first of those that are read. */
    List<DatabaseColumn> order() {
      return order;
    }

    List<DatabaseColumn> selected() {
      return selected;
    }

    List<FieldDefinition> sent() {
      return rules.definitions(sent);
    }

    DatabaseColumn column(String name) {
      return all.stream()
          .filter(column -> FieldNames.fold(column.label()).equals(FieldNames.fold(name)))
          .min(Comparator.comparing(column -> !column.label().equalsIgnoreCase(name)))
          .orElseThrow(() -> lacks(name));
    }

    private void checkFields(StoreDefinition records) {
      for (int target : Arrays.stream(targets).filter(one -> one >= 0).toArray()) {
        if (sent.get(target)) {
          throw link.refusal(
              "two columns hold the field " + records.fieldNames().get(target),
              "Give the source a query that selects one");
        }
        sent.set(target);
      }
      // Only the fields that it takes from a target may be missing.
      boolean listed = !source.fields().isEmpty() || source.staging() != null;
      for (String field : records.fieldNames()) {
        boolean isFlag = source.deleteFlag() != null && source.deleteFlag().column().equals(field);
        if ((listed || isFlag || sent.isEmpty())
            && !sent.get(records.fieldNames().indexOf(field))) {
          throw lacks(field);
        }
      }
    }

    private RefusedException lacks(String name) {
      return link.refusal(
          "it has no column %s, but %s"
              .formatted(
                  name,
                  Columns.listed(all.stream().map(one -> Misfit.shown(one.label())).toList())),
          "Correct the name, or give the source a query that selects it under that name");
    }

    private static int target(FieldNames names, DatabaseColumn column) {
      if (FieldNames.isRecordMode(column.label())) {
        return Columns.MODE;
      }
      int position = names.position(column.label());
      return position < 0 ? Columns.SKIPPED : position;
    }
  }

  DatabaseRow(Shape shape, ResultSet row, long number) throws SQLException {
    this.shape = shape;
    this.number = number;
    this.raw = new Object[shape.targets.length];
    this.values = new Object[shape.rules.size()];
    for (int i = 0; i < raw.length; i++) {
      raw[i] = shape.selected.get(i).get(row, i + 1);
      try {
        take(shape.targets[i], raw[i]);
      } catch (Misfit found) {
        misfit = misfit == null ? found.in(name(i)) : misfit;
      }
    }
  }

  /** Its value in the rising column. */
  public Object rising() {
    return Objects.requireNonNull(raw[0]);
  }

  /** 128 bits that tell it from the other rows of a window. */
  public UUID digest() {
    Hasher hasher = Hashing.murmur3_128().newHasher();
    for (int i = 0; i < shape.identifying; i++) {
      String text = spelt(raw[i] instanceof BigDecimal exact ? exact.stripTrailingZeros() : raw[i]);
      hasher.putInt(raw[i] == null ? -1 : text.length()).putUnencodedChars(text);
    }
    ByteBuffer bits = ByteBuffer.wrap(hasher.hash().asBytes());
    return new UUID(bits.getLong(), bits.getLong());
  }

  /** Refuses a row that has a fault. */
  public void refuseIfBad() {
    if (misfit != null) {
      throw misfit.at(place(), ErrorCode.BAD_RECORD);
    }
  }

  @Override
  public RecordMode mode() {
    return mode;
  }

  @Override
  public @Nullable Object[] values() {
    return values;
  }

  @Override
  public Optional<Fault> fault() {
    return Optional.ofNullable(misfit).map(Misfit::fault);
  }

  @Override
  public Map<String, String> cells() {
    Map<String, String> cells = new LinkedHashMap<>();
    for (int i = 0; i < raw.length; i++) {
      int target = shape.targets[i];
      if (target != Columns.SKIPPED) {
        cells.put(name(i), spelt(target >= 0 && values[target] != null ? values[target] : raw[i]));
      }
    }
    return cells;
  }

  @Override
  public String place() {
    String some =
        IntStream.range(0, Math.min(raw.length, Math.max(3, shape.order.size())))
            .mapToObj(i -> Misfit.shown(shape.selected.get(i).label() + " = " + spelt(raw[i])))
            .collect(Collectors.joining(", "));
    return "source " + shape.source.name() + ", row " + number + " (" + some + ")";
  }

  @Override
  public String conventions() {
    return TextValues.CONVENTIONS;
  }

  private void take(int target, @Nullable Object value) {
    if (target == Columns.MODE) {
      mode = RecordReader.mode(spelt(value));
    } else if (target >= 0) {
      FieldRule field = shape.rules.field(target);
      values[target] =
          JavaValues.convert(
              field, DatabaseColumn.toward(field.field().type(), value), shape.source.zone());
    }
  }

  private String name(int column) {
    int target = shape.targets[column];
    return target == Columns.MODE ? MODE_CELL : shape.rules.field(target).field().name();
  }

  private static String spelt(@Nullable Object value) {
    if (value instanceof OffsetDateTime time) {
      return time.toInstant().toString();
    }
    return value instanceof BigDecimal exact ? exact.toPlainString() : Objects.toString(value, "");
  }
}
