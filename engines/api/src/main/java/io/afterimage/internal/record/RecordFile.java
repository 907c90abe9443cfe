package io.afterimage.internal.record;

import io.afterimage.error.RefusedException;
import io.afterimage.model.FieldDefinition;
import io.afterimage.store.RecordMode;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** A file whose header has been matched to a store. Its reader defines what the file means. */
public interface RecordFile {

  /** What messages call it. */
  String name();

  /** Its length in bytes. */
  long size();

  /** The fields that it sends, key included, in the store's order. */
  List<FieldDefinition> sent();

  /**
   * Streams all records, reporting the bytes read so far.
   *
   * @throws RefusedException at the first bad one, with file, line, field and cause
   */
  void read(RecordSink sink, LongConsumer bytesRead);

  /**
   * Streams all records, the bad ones too.
   *
   * @throws RefusedException at a fault of the file as a whole: in its encoding or its syntax, or a
   *     line whose cells do not match the header
   */
  void readLeniently(Consumer<SentRecord> sink, LongConsumer bytesRead);

  /** Reads the file again to say where a record, counted from 0, stands: "a.csv, line 7". */
  String locate(long record);

  /** The SHA-256 of its bytes, in hexadecimal. */
  String digest();

  /** How an engine could scan it natively, unless its start already rules that out. */
  Optional<CsvLayout> layout();

  /**
   * Reads every byte, without making values, to prove that a native scan gives what {@link #read}
   * would. Empty on any doubt.
   */
  Optional<Survey> survey(LongConsumer bytesRead);

  /**
   * What the proof found.
   *
   * @param modes the record modes that occur
   */
  record Survey(long records, Set<RecordMode> modes) {}
}
