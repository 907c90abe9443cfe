package io.afterimage.internal.source;

import static org.junit.jupiter.api.Assertions.assertThrows;

import io.afterimage.error.RefusedException;
import io.afterimage.internal.record.RecordFile;
import io.afterimage.model.Conversion;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.model.Role;
import io.afterimage.model.StoreDefinition;
import io.afterimage.model.StoreType;
import io.afterimage.model.UpdateRule;
import io.afterimage.store.FileInput;
import io.afterimage.store.FileInput.NamedFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Stores and files for the tests, each in a line. */
final class Samples {
  private Samples() {}

  /**
   * A store of fields such as "key id integer", "plain name text" and "figure amount bigint sum".
   */
  static StoreDefinition store(
      StoreType type, String sequence, List<String> semanticKey, String... fields) {
    return new StoreDefinition(
        "bills",
        type,
        Stream.of(fields).map(Samples::field).toList(),
        sequence,
        true,
        semanticKey,
        false,
        null,
        null);
  }

  static StoreDefinition store(String... fields) {
    return store(StoreType.STANDARD, null, List.of(), fields);
  }

  static FileInput file(Path dir, String content) {
    return file(dir, content.getBytes(StandardCharsets.UTF_8));
  }

  static FileInput file(Path dir, byte[] content) {
    return file(dir, "in.csv", content);
  }

  static FileInput file(Path dir, String name, String content) {
    return file(dir, name, content.getBytes(StandardCharsets.UTF_8));
  }

  static FileInput file(Path dir, String name, byte[] content) {
    try {
      Path path = Files.write(Files.createTempFile(dir, "in", ""), content);
      return FileInput.of(List.of(new NamedFile(path, name)));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  static RecordFile open(FileInput input, StoreDefinition store) {
    return RecordFiles.open(input.files().get(0), input, store, ZoneOffset.UTC);
  }

  /** Each record as its mode and its values, such as "D[1, null]". */
  static List<String> records(RecordFile file) {
    List<String> records = new ArrayList<>();
    file.read((mode, values) -> records.add(mode.code() + Arrays.toString(values)), bytes -> {});
    return records;
  }

  static List<String> records(FileInput input, StoreDefinition store) {
    return records(open(input, store));
  }

  /** The message with which the file is refused. */
  static String refusal(FileInput input, StoreDefinition store) {
    return assertThrows(RefusedException.class, () -> records(input, store)).getMessage();
  }

  /** The fields that the file defines, such as "id bigint". */
  static List<String> inferred(FileInput input, String key) {
    return ModelInference.infer("bills", input, List.of(key)).fields().stream()
        .map(field -> field.name() + " " + field.type())
        .toList();
  }

  private static FieldDefinition field(String spelling) {
    String[] words = spelling.split(" ");
    FieldDefinition field =
        FieldDefinition.of(
            words[1], Role.valueOf(words[0].toUpperCase(Locale.ROOT)), FieldType.parse(words[2]));
    if (words.length == 3) {
      return field;
    }
    String setting = words[3].toUpperCase(Locale.ROOT);
    return field.isFigure()
        ? field.update(UpdateRule.valueOf(setting))
        : field.conversion(Conversion.valueOf(setting));
  }
}
