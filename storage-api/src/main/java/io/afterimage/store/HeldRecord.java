package io.afterimage.store;

import io.afterimage.model.FieldDefinition;
import io.afterimage.model.Names;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record on an {@link ErrorStack}.
 *
 * @param id rises in the order of arrival, and names the record until it leaves the stack
 * @param request the request of the target that held it back
 * @param mode its record mode, as text
 * @param cells each field of the source as text, before cleansing; null if empty or not sent
 * @param cause why it is held, for people
 * @param origin its file and line, or its place in the source, for people
 */
public record HeldRecord(
    long id, long request, State state, String mode, Row cells, String cause, String origin) {
  /** The column of an exported file that holds the id. */
  public static final String ID = "_held";

  /** The column that holds the record mode. */
  public static final String MODE = "_recordmode";

  /** The columns of a listing: the id, the fields, and what else is known of a record. */
  public static List<String> columns(List<FieldDefinition> fields) {
    List<String> columns = new ArrayList<>(List.of(ID));
    fields.forEach(field -> columns.add(field.name()));
    columns.addAll(List.of(MODE, "_state", "_cause", "_origin", "_request"));
    return columns;
  }

  /** Its values for the {@link #columns}. The first and the last are numbers, all others text. */
  public List<@Nullable Object> values() {
    List<@Nullable Object> values = new ArrayList<>(List.of(id));
    values.addAll(cells.values());
    values.addAll(List.of(mode, state.toString(), cause, origin, request));
    return values;
  }

  /** Why a record is on the stack. */
  public enum State {
    /** It cannot be read, fails a check, or gives a result that does not fit. */
    BAD,
    /** Another record of its key holds it back. */
    WAITING,
    /** It has been changed, and not tried since. */
    CORRECTED;

    @Override
    public String toString() {
      return Names.fold(name());
    }
  }
}
