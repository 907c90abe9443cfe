package io.afterimage.internal.record;

import io.afterimage.model.FieldDefinition;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A UTF-8 CSV file with one header line and double quotes, which an engine may scan natively.
 *
 * <p>Once {@link RecordFile#survey} has passed, an empty cell, quoted or not, is NULL, and every
 * other cell spells exactly the value to store, in the one form that all parsers agree on.
 *
 * @param columns for each column the field that it holds, or null for one that holds none
 * @param modeColumn the column of the record mode, counted from 0, or -1
 */
public record CsvLayout(
    Path file, char separator, List<@Nullable FieldDefinition> columns, int modeColumn) {}
