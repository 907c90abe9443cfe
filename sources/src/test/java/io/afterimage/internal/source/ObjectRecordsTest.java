package io.afterimage.internal.source;

import static io.afterimage.internal.source.Samples.records;
import static io.afterimage.internal.source.Samples.store;
import static io.afterimage.store.RecordMode.ADDITIVE;
import static io.afterimage.store.RecordMode.AFTER;
import static io.afterimage.store.RecordMode.DELETE;
import static io.afterimage.store.RecordMode.REVERSE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.afterimage.error.RefusedException;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.StoreDefinition;
import io.afterimage.model.StoreType;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Row;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ObjectRecordsTest {
  private static final StoreDefinition ORDERS =
      store(
          "key order_id bigint",
          "plain status text(10)",
          "plain seen timestamp",
          "figure amount decimal(9,2)");

  private final ObjectRecords records = new ObjectRecords(ORDERS, LoadOptions.defaults());

  private enum Status {
    OPEN
  }

  private record Order(int orderId, Status status, double amount) {}

  @Test
  void recordsMapsAndRowsGiveTheSameValues() {
    Object[] stored = {1L, "OPEN", null, new BigDecimal("0.10")};
    Row row =
        new Row.Header(List.of("amount", "status", "order_id"))
            .row(new Object[] {0.1f, " OPEN ", BigInteger.ONE});

    assertThat(records.convert(AFTER, new Order(1, Status.OPEN, 0.1))).isEqualTo(stored);
    assertThat(
            records.convert(
                AFTER, Map.of("Order ID", "1", "status", Optional.of("OPEN"), "amount", "0.1")))
        .isEqualTo(stored);
    assertThat(records.convert(AFTER, row)).isEqualTo(stored);
    assertThat(records.sent())
        .extracting(FieldDefinition::name)
        .containsExactly("order_id", "status", "amount");
  }

  @Test
  void aValueThatDoesNotFitExactlyIsRefusedWithItsField() {
    for (Object amount :
        List.of(0.1 + 0.2, Double.NaN, "1,234", new BigDecimal("1E+999999999"), 10_000_000, true)) {
      assertThatThrownBy(() -> records.convert(AFTER, Map.of("orderId", 1, "amount", amount)))
          .isInstanceOf(RefusedException.class)
          .hasMessageContaining("field amount");
    }
    assertThatThrownBy(() -> records.convert(AFTER, Map.of("orderId", 1, "status", "a\ud800")))
        .hasMessageContaining("surrogate");
    assertThatThrownBy(() -> records.convert(AFTER, Map.of("orderId", 1, "colour", "red")))
        .hasMessageContaining("'colour'");
    assertThatThrownBy(() -> records.convert(AFTER, "1,open"))
        .hasMessageContaining("not a Java record");
    assertThatThrownBy(() -> records.convert(ADDITIVE, new Order(1, null, 1)))
        .hasMessageContaining("update: sum");
  }

  @Test
  void everySpellingOfAnInstantIsOneValue() {
    ZoneId berlin = ZoneId.of("Europe/Berlin");
    ObjectRecords local = new ObjectRecords(ORDERS, LoadOptions.defaults().zone(berlin));
    Instant instant = Instant.parse("2026-07-01T10:00:00Z");
    for (Object seen :
        List.of(
            instant,
            instant.atZone(berlin),
            instant.atOffset(ZoneOffset.UTC),
            LocalDateTime.of(2026, 7, 1, 12, 0),
            "2026-07-01 12:00:00")) {
      assertThat(local.convert(AFTER, Map.of("orderId", 1, "seen", seen))[2]).isEqualTo(instant);
    }
  }

  @Test
  void theFirstRecordThatDoesNotDeleteSettlesTheFields() {
    records.convert(DELETE, Map.of("orderId", 1, "amount", 2));
    assertThat(records.sent()).extracting(FieldDefinition::name).containsExactly("order_id");

    records.convert(AFTER, Map.of("orderId", 1, "status", "open"));
    records.convert(DELETE, Map.of("orderId", 1));

    assertThatThrownBy(() -> records.convert(AFTER, Map.of("orderId", 1)))
        .hasMessageContaining("lacks status");
    assertThatThrownBy(() -> records.convert(AFTER, new Order(1, null, 1)))
        .hasMessageContaining("has amount");
  }

  @Test
  void aNamedFieldThatAMapLacksIsSentEmpty() {
    ObjectRecords named =
        new ObjectRecords(ORDERS, LoadOptions.defaults().fields("orderId", "status"));
    assertThat(named.convert(AFTER, Map.of("orderId", 1))).containsExactly(1L, null, null, null);
    assertThat(named.sent())
        .extracting(FieldDefinition::name)
        .containsExactly("order_id", "status");
  }

  @Test
  void aWriteOptimizedStoreIsSentTheFiguresOfReverseImages() {
    StoreDefinition appended =
        store(StoreType.WRITE_OPTIMIZED, null, List.of(), "plain who text", "figure n integer");
    ObjectRecords reversed = new ObjectRecords(appended, LoadOptions.defaults());
    reversed.convert(REVERSE, Map.of("who", "a", "n", -1));
    assertThat(reversed.sent()).isEqualTo(appended.fields());
  }

  @Test
  void aKeyIsConvertedAsItsFieldsAre() {
    StoreDefinition parts = store("key code text(4) alpha", "key line bigint");
    assertThat(ObjectRecords.keyValues(parts, " 42", 7)).containsExactly("0042", 7L);
    assertThat(records.key(5)).containsExactly(5L, null, null, null);
    assertThatThrownBy(() -> ObjectRecords.keyValues(parts, "42"))
        .hasMessageContaining("code, line");
    assertThatThrownBy(() -> ObjectRecords.keyValues(parts, " ", 7))
        .hasMessageContaining("field code");

    StoreDefinition sequenced =
        store(StoreType.STANDARD, "v", List.of(), "key id integer", "plain v integer");
    assertThatThrownBy(() -> new ObjectRecords(sequenced, LoadOptions.defaults()).key(1))
        .hasMessageContaining("sequence");
  }
}
