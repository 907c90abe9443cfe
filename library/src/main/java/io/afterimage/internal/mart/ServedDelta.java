package io.afterimage.internal.mart;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.google.common.collect.AbstractIterator;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.engine.Column;
import io.afterimage.model.FieldDefinition;
import io.afterimage.store.Image;
import io.afterimage.store.RecordMode;
import io.afterimage.store.Row;
import io.afterimage.store.Subscription;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A delta as a server streams it, with each value as the text that it was sent as. One that breaks
 * off lacks the end of its array, and so never passes for whole.
 */
final class ServedDelta implements Subscription.Delivery {
  private static final List<String> TECHNICAL = Technical.ALL.stream().map(Column::name).toList();

  private final HttpURLConnection call;
  private final LongConsumer acknowledging;
  private final List<FieldDefinition> fields;
  private final JsonParser json;
  private final long position;
  private final OptionalLong after;

  /** Asks for the definition once the delta is under way, when it can no longer change unseen. */
  ServedDelta(
      ApiClient api,
      HttpURLConnection call,
      Supplier<List<FieldDefinition>> definition,
      LongConsumer acknowledging) {
    this.call = call;
    this.acknowledging = acknowledging;
    try {
      this.position = Long.parseLong(call.getHeaderField("Afterimage-Position"));
      this.after =
          Stream.ofNullable(call.getHeaderField("Afterimage-After"))
              .mapToLong(Long::parseLong)
              .findFirst();
      this.fields = definition.get();
      this.json = api.stream(call);
      expect(json.nextToken() == JsonToken.START_ARRAY);
    } catch (IOException | NumberFormatException failure) {
      call.disconnect();
      throw ApiClient.broken(failure);
    } catch (RuntimeException failure) {
      call.disconnect();
      throw failure;
    }
  }

  @Override
  public List<FieldDefinition> fields() {
    return fields;
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public OptionalLong after() {
    return after;
  }

  @Override
  public Iterator<Image> iterator() {
    List<String> names = fields.stream().map(FieldDefinition::name).toList();
    Row.Header header = new Row.Header(names);
    return new AbstractIterator<>() {
      @Override
      protected @Nullable Image computeNext() {
        try {
          return json.nextToken() == JsonToken.END_ARRAY ? endOfData() : image(header, names);
        } catch (IOException | NumberFormatException failure) {
          throw ApiClient.broken(failure);
        }
      }
    };
  }

  @Override
  public void acknowledge() {
    acknowledging.accept(position);
  }

  @Override
  public void close() {
    call.disconnect();
  }

  private Image image(Row.Header header, List<String> names) throws IOException {
    expect(json.currentToken() == JsonToken.START_OBJECT);
    @Nullable String[] address = values(TECHNICAL);
    Row row = header.row(values(names));
    Optional<RecordMode> mode = RecordMode.ofCode(Objects.toString(address[3], ""));
    expect(json.nextToken() == JsonToken.END_OBJECT && mode.isPresent());
    return new Image(
        Long.parseLong(address[0]),
        Integer.parseInt(address[1]),
        Long.parseLong(address[2]),
        mode.orElseThrow(),
        row);
  }

  private @Nullable String[] values(List<String> names) throws IOException {
    @Nullable String[] values = new String[names.size()];
    for (int i = 0; i < values.length; i++) {
      expect(names.get(i).equals(json.nextFieldName()) && json.nextToken().isScalarValue());
      values[i] = json.getValueAsString();
    }
    return values;
  }

  private static void expect(boolean holds) throws IOException {
    if (!holds) {
      throw new IOException("the delta is not a list of that store's images");
    }
  }
}
