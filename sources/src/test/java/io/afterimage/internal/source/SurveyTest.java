package io.afterimage.internal.source;

import static io.afterimage.internal.source.Samples.file;
import static io.afterimage.internal.source.Samples.open;
import static io.afterimage.internal.source.Samples.records;
import static io.afterimage.internal.source.Samples.store;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.afterimage.internal.record.CsvLayout;
import io.afterimage.internal.record.RecordFile;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.model.StoreDefinition;
import io.afterimage.model.StoreType;
import io.afterimage.store.FileInput;
import io.afterimage.store.RecordMode;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SurveyTest {
  private static final StoreDefinition ALL =
      store(
          "key id integer",
          "key code text(4) alpha",
          "plain unit text(3) upper",
          "plain note text",
          "plain due date",
          "plain seen timestamp",
          "plain ok boolean",
          "plain ratio double",
          "figure big bigint",
          "figure amount decimal(6,3)");
  private static final StoreDefinition KEYLESS =
      store(
          StoreType.WRITE_OPTIMIZED,
          null,
          List.of(),
          "plain note text(3)",
          "figure amount decimal(6,3)");
  private static final String CLEAN =
      """
      id,code,unit,due,seen,ok,ratio,big,amount,_recordmode,_record,note
      2147483647,0042,KG,2024-02-29,2026-03-29 23:59:59,true,-0.5,-9223372036854775807,999.999,N,1," ä, ""b""\"
      "-1",ä€😀x,"",0001-01-31,2026-03-29T00:30:00.123456Z,false,1.5e10,0,-1.234,,2,"two
      lines"
      3,b,,,,,0.30000000000000004,,,D,,x
      """;
  private static final byte[] MUTANTS =
      "0123456789-+.,;:\" \t\r\n\0aeEZTAXDx_".getBytes(StandardCharsets.US_ASCII);

  @TempDir Path dir;

  @Test
  void aCleanFilePassesWithItsCountAndModes() {
    for (String content :
        List.of(
            CLEAN,
            CLEAN.strip(),
            CLEAN.replace("\n", "\r\n").strip(),
            "\ufeff" + CLEAN.replace(',', '\t'))) {
      assertThat(open(file(dir, content), ALL).survey(bytes -> {}))
          .contains(
              new RecordFile.Survey(
                  3, Set.of(RecordMode.AFTER, RecordMode.NEW, RecordMode.DELETE)));
    }
  }

  @Test
  void recordsMayCrossTheEndsOfBlocks() {
    String records =
        CLEAN.substring(CLEAN.indexOf('\n') + 1)
            + "4,c,,,,,,,,X,,\""
            + "line\n".repeat(200)
            + "\"\n";
    RecordFile file = open(file(dir, CLEAN + records.repeat(2_000)), ALL);
    AtomicLong read = new AtomicLong();
    assertThat(file.survey(read::set).orElseThrow().records()).isEqualTo(8_003);
    assertThat(read).hasValue(file.size());
    assertThat(
            open(file(dir, CLEAN + records.repeat(2_000) + "5,c,,,,,,,,,,\"cut\n"), ALL)
                .survey(bytes -> {}))
        .isEmpty();
  }

  @Test
  void itStopsOnceItsThreadIsInterrupted() {
    RecordFile file = open(file(dir, "note\n" + "abc\n".repeat(500_000)), KEYLESS);
    AtomicLong read = new AtomicLong();
    Optional<RecordFile.Survey> survey =
        file.survey(
            bytes -> {
              read.set(bytes);
              Thread.currentThread().interrupt();
            });
    assertThat(Thread.interrupted()).isTrue();
    assertThat(survey).isEmpty();
    assertThat(read).hasValueLessThan(file.size() / 2);
  }

  @Test
  void whatDependsOnOptionsOrRulesIsLeftToTheReader() {
    FileInput local = file(dir, CLEAN);
    assertThat(
            RecordFiles.open(local.files().get(0), local, ALL, ZoneId.of("Europe/Berlin"))
                .survey(bytes -> {}))
        .isEmpty();
    assertThat(open(local.decimalMark(','), ALL).survey(bytes -> {})).isEmpty();
    assertThat(open(file(dir, "amount, note\n1, a\n"), KEYLESS).layout()).isEmpty();
    assertThat(open(file(dir, "Title\n" + CLEAN), ALL).layout()).isEmpty();
    assertThat(
            open(
                    file(dir, "id,code\n1," + "x".repeat(1_001) + "\n"),
                    store("key id integer", "key code text"))
                .survey(bytes -> {}))
        .isEmpty();
    StoreDefinition sequenced =
        store(
            StoreType.STANDARD,
            "v",
            List.of(),
            "key id integer",
            "plain v integer",
            "plain name text");
    for (String content :
        List.of("id,recordmode\n1,D\n", "id,v,recordmode\n1,,D\n", "id,v\n1,2\n")) {
      assertThat(open(file(dir, content), sequenced).survey(bytes -> {})).isEmpty();
    }
  }

  @Test
  void whateverPassesIsReadWithTheValuesThatItsCellsSpell() throws IOException {
    Random random = new Random(20);
    assertThat(passesAmongMutants(CLEAN, ALL, random)).isGreaterThan(100);
    assertThat(passesAmongMutants(CLEAN.replace("\n", "\r\n").replace(',', ';'), ALL, random))
        .isGreaterThan(100);
    assertThat(passesAmongMutants("note;amount\na;1.234\n\"b\";\n;0.5\n", KEYLESS, random))
        .isGreaterThan(100);
  }

  private int passesAmongMutants(String clean, StoreDefinition store, Random random)
      throws IOException {
    FileInput input = file(dir, clean);
    int passed = 0;
    for (int i = 0; i < 3_000; i++) {
      byte[] mutant = clean.getBytes(StandardCharsets.UTF_8);
      for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
        mutant = mutate(mutant, clean.indexOf('\n') + 1, random);
      }
      Files.write(input.files().get(0).path(), mutant);
      RecordFile file = open(input, store);
      Optional<RecordFile.Survey> survey = file.survey(bytes -> {});
      if (survey.isPresent()) {
        List<String> literal = literalRecords(file.layout().orElseThrow(), store);
        assertThat(records(file))
            .as(new String(mutant, StandardCharsets.UTF_8))
            .isEqualTo(literal)
            .hasSize((int) survey.get().records());
        assertThat(survey.get().modes().stream().map(RecordMode::code))
            .hasSameElementsAs(
                literal.stream().map(record -> record.substring(0, record.indexOf('['))).toList());
        passed++;
      }
    }
    return passed;
  }

  private static byte[] mutate(byte[] content, int first, Random random) {
    int at = random.nextInt(first, content.length);
    byte other =
        random.nextInt(8) == 0 ? (byte) random.nextInt() : MUTANTS[random.nextInt(MUTANTS.length)];
    int edit = random.nextInt(3);
    ByteBuffer mutant = ByteBuffer.allocate(content.length + 1).put(content, 0, at);
    if (edit > 0) {
      mutant.put(other);
    }
    int rest = edit == 2 ? at : at + 1;
    mutant.put(content, rest, content.length - rest);
    return Arrays.copyOf(mutant.array(), mutant.position());
  }

  /** What an engine makes of the file: no trimming, no conversion and no skipped line. */
  private static List<String> literalRecords(CsvLayout layout, StoreDefinition store)
      throws IOException {
    List<String> records = new ArrayList<>();
    String text = Files.readString(layout.file());
    for (CsvRecord row :
        CsvReader.builder()
            .fieldSeparator(layout.separator())
            .skipEmptyLines(false)
            .ofCsvRecord(text)
            .stream()
            .skip(1)
            .toList()) {
      Object[] values = new Object[store.fields().size()];
      for (int i = 0; i < row.getFieldCount(); i++) {
        FieldDefinition field = layout.columns().get(i);
        if (field != null && !row.getField(i).isEmpty()) {
          values[store.fields().indexOf(field)] = literal(field.type(), row.getField(i));
        }
      }
      records.add(
          (layout.modeColumn() < 0 ? "" : row.getField(layout.modeColumn()))
              + Arrays.toString(values));
    }
    return records;
  }

  private static Object literal(FieldType type, String cell) {
    return switch (type.kind()) {
      case CODE, TEXT -> cell;
      case INTEGER, BIGINT -> Long.valueOf(cell);
      case DECIMAL -> new BigDecimal(cell).setScale(type.scale());
      case DOUBLE -> Double.valueOf(cell);
      case BOOLEAN -> Boolean.valueOf(cell);
      case DATE -> LocalDate.parse(cell);
      case TIMESTAMP ->
          LocalDateTime.parse(cell.replace(' ', 'T').replace("Z", "")).toInstant(ZoneOffset.UTC);
    };
  }
}
