package io.afterimage.internal.export;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import io.afterimage.export.Cells;
import io.afterimage.export.RowWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One array, with an object on a line for each row. Numbers keep all their digits. */
public final class JsonRows implements RowWriter {
  private final JsonGenerator json;
  private final SerializableString[] names;

  /** Begins the output. */
  public JsonRows(Writer out, List<String> columns) throws IOException {
    names = columns.stream().map(SerializedString::new).toArray(SerializableString[]::new);
    json = new JsonFactory().createGenerator(out).setPrettyPrinter(new RowPerLine());
    json.writeStartArray();
  }

  @Override
  public void row(@Nullable Object[] cells) throws IOException {
    json.writeStartObject();
    for (int i = 0; i < names.length; i++) {
      json.writeFieldName(names[i]);
      if (cells[i] instanceof Number) {
        json.writeNumber(Cells.text(cells[i]));
      } else if (cells[i] instanceof Boolean flag) {
        json.writeBoolean(flag);
      } else {
        json.writeString(Cells.text(cells[i])); // null for an empty cell
      }
    }
    json.writeEndObject();
  }

  @Override
  public void end() throws IOException {
    json.writeEndArray();
    json.writeRaw('\n');
    json.flush();
  }

  private static final class RowPerLine extends MinimalPrettyPrinter {
    private static final long serialVersionUID = 1L;

    @Override
    public void beforeArrayValues(JsonGenerator json) throws IOException {
      json.writeRaw('\n');
    }

    @Override
    public void writeArrayValueSeparator(JsonGenerator json) throws IOException {
      json.writeRaw(",\n");
    }

    @Override
    public void writeEndArray(JsonGenerator json, int rows) throws IOException {
      json.writeRaw(rows == 0 ? "]" : "\n]");
    }
  }
}
