package io.afterimage.internal.load;

import io.afterimage.error.BusyException;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.Draft;
import io.afterimage.internal.catalog.Provenance;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Columnar;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.record.RecordFile;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Receipt;
import io.afterimage.store.Request;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** One load, from its beginning to its commit: what it sends, and whether it may come in. */
public final class Arrival {
  private final Catalog catalog;
  private final LoadTarget target;
  private final StoredObject store;
  private final LoadOptions options;
  private final Draft draft;
  private final Dialect dialect;
  private final boolean isDirect;
  private List<StoredField> sent = List.of();
  private List<RecordFile> files = List.of();
  private List<String> digests = List.of();
  private List<Long> recordsByFile = List.of();
  private Consumer<Work> lastWord = work -> {};

  private Arrival(
      Catalog catalog, LoadTarget target, Work work, LoadOptions options, boolean isDirect) {
    this.isDirect = isDirect;
    this.catalog = catalog;
    this.target = target;
    this.store = work.store();
    this.options = options;
    this.dialect = work.dialect();
    this.draft =
        new Draft(work.session(), options.isSnapshot() ? Request.Kind.SNAPSHOT : Request.Kind.LOAD);
    options.id().ifPresent(draft::loadId);
  }

  /** Checks the options and draws the request's id. */
  public static Arrival begin(
      Catalog catalog, long object, LoadTarget target, LoadOptions options) {
    return catalog.beside(
        object,
        work -> {
          Provenance.refuseIfDerived(work, "takes no load");
          options.replaced().ifPresent(request -> Provenance.refuseReplacing(work, request));
          target.checkOptions(work, options);
          // A retry with the same id finds its target replaced, and must still be told that it is
          // done.
          if (options.id().isEmpty()) {
            options.replaced().ifPresent(request -> target.checkReplaceable(work, request));
          }
          return new Arrival(catalog, target, work, options, true);
        });
  }

  /** The load of a transfer, which begins and ends within a transaction that holds the store. */
  public static Arrival ofTransfer(
      Catalog catalog, Work work, LoadTarget target, LoadOptions options) {
    return new Arrival(catalog, target, work, options, false);
  }

  /** The request's id. */
  public long id() {
    return draft.id();
  }

  /** The store as it was defined when the load began. */
  public StoredObject store() {
    return store;
  }

  /** What the caller asked for. */
  public LoadOptions options() {
    return options;
  }

  /** The entry to be, with all that any kind of store notes of a load. */
  public Draft draft() {
    return draft;
  }

  /** The fields that the load sends, key included. */
  public List<StoredField> sent() {
    return sent;
  }

  /** Its files; none for Java records. */
  public List<RecordFile> files() {
    return files;
  }

  /** How many records it brought. */
  public long records() {
    return recordsByFile.stream().mapToLong(Long::longValue).sum();
  }

  /** Says where a record, counted from 0 over the whole load, came from. */
  public String locate(long record) {
    long left = record;
    for (int i = 0; i < files.size(); i++) {
      if (left < recordsByFile.get(i)) {
        return files.get(i).locate(left);
      }
      left -= recordsByFile.get(i);
    }
    return "record " + (record + 1);
  }

  /** Says where the first of its records that meets a condition came from, if one does. */
  public Optional<String> locateFirst(Work work, Table<?> records, Condition condition) {
    Field<Object> first = DSL.min(Technical.ordinal(work.dialect(), records));
    return work
        .session()
        .number(
            DSL.select(work.dialect().cast(first, FieldType.BIGINT))
                .from(records)
                .where(Technical.ofRequest(records, id()), condition))
        .stream()
        .mapToObj(ordinal -> locate(ordinal - 1))
        .findFirst();
  }

  /** Commits what {@code entering} does, under the store's lock, unless the load is a repeat. */
  public Receipt commit(Function<Work, Receipt> entering) {
    Receipt receipt =
        catalog.write(
            store.id(),
            work -> {
              refuseIfModelChanged(work);
              Provenance.refuseIfDerived(work, "takes no load");
              lastWord.accept(work);
              return repeatIn(work).orElseGet(() -> entering.apply(work));
            });
    target.committed(store);
    return receipt;
  }

  /** Gives {@link #commit} something to do first, in its transaction, which may refuse the load. */
  public void beforeCommit(Consumer<Work> work) {
    lastWord = work;
  }

  /** Notes the fields that the load sends. */
  public void sends(List<FieldDefinition> fields) {
    sent = fields.stream().map(field -> store.field(field.name())).toList();
    draft.sent(sent);
  }

  /** Notes how many records each file brought, or the one number of a load without files. */
  public void counted(List<Long> records) {
    recordsByFile = List.copyOf(records);
    draft.records(records());
  }

  /**
   * Notes the files. Their digests cost a pass each, so only a load that could repeat has them. A
   * transfer works out its own, beside the reading.
   */
  void reads(List<RecordFile> opened) {
    RecordFile first = opened.get(0);
    for (RecordFile file : opened) {
      if (!file.sent().equals(first.sent())) {
        throw new RefusedException(
            ErrorCode.BAD_FILE,
            file.name()
                + " has other columns than "
                + first.name()
                + ", and the files of one load must send the same fields.\nNothing was loaded. Load them one after the other.");
      }
    }
    files = List.copyOf(opened);
    sends(first.sent());
    if (isDirect && (options.id().isPresent() || target.adds(this))) {
      digests = files.stream().map(RecordFile::digest).toList();
    }
    draft
        .digests(digests)
        .detail(files.stream().map(RecordFile::name).collect(Collectors.joining(", ")));
  }

  /** The engine's own way of reading files, if it has one. */
  Optional<Columnar> columnar() {
    return dialect.columnar();
  }

  /** The receipt of a load that has been done before; refused if it only seems to have been. */
  Optional<Receipt> repeatIn(Work work) {
    return new Repeats(work, options, files, digests).find(target.adds(this));
  }

  boolean refuseIfModelChanged(Work work) {
    if (work.store().version() != store.version()) {
      throw new BusyException(
          "The definition of "
              + store.name()
              + " changed during the load. Nothing was loaded. Load it again.");
    }
    return true;
  }
}
