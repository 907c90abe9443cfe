package io.afterimage.internal.transfer;

import static io.afterimage.internal.transfer.StepPass.ROW;

import com.google.common.collect.ImmutableMap;
import io.afterimage.internal.catalog.TransferPosition;
import io.afterimage.internal.engine.Appender;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Cursor;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.matching.GroupIds;
import io.afterimage.internal.matching.GroupIds.State;
import io.afterimage.internal.matching.Groups;
import io.afterimage.model.FieldType;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * What a match remembers of every row that it has ever had, under a hash of the row's key. It
 * commits with the transfer's position. Its table has no index, so each statement scans it once.
 *
 * @param codes the rows of this run: the number of each, and its {@link #MARKS}
 */
record MatchMemory(Session session, Mapping mapping, Table<?> codes) {
  private static final Table<?> MEMBERS = TransferPosition.MATCH_MEMBERS;
  private static final Column OBJECT = bigint("object_id");
  private static final Column TRANSFER = bigint("transfer_id");
  private static final List<Column> KEY = List.of(bigint("key_high"), bigint("key_low"));

  /** Empty once the row has gone. */
  private static final Column DIGEST = bigint("digest");

  private static final Column GROUP = bigint("group_id");
  private static final Column SUM = bigint("group_sum");
  private static final Column FORMER_GROUP = bigint("former_id");
  private static final Column FORMER_SUM = bigint("former_sum");
  private static final List<Column> STATES = List.of(GROUP, SUM, FORMER_GROUP, FORMER_SUM);

  /** The last id that had been given out when the row was written. */
  private static final Column HIGHEST = bigint("highest_id");

  /** The two halves of the key's hash, and the digest. */
  static final List<Column> MARKS = Sql.concat(KEY, List.of(DIGEST));

  /** Flags a row that the last run put in another group. */
  static final Column MOVED = new Column("_moved", FieldType.INTEGER);

  /** A row's group, and whether it has {@link #MOVED}. */
  static final List<Column> OUTCOME = List.of(GROUP, MOVED);

  /** The number by which the algorithms know a staged row. */
  static int record(@Nullable Object row) {
    return Math.toIntExact(number(row) - 1);
  }

  /** What is known of the rows of this run, and of those that have gone since the last. */
  GroupIds recall(long[] digests) {
    session.createIndex(codes, codes.getName() + "_member", KEY, true);
    long highest =
        session.number(DSL.select(DSL.max(stored(HIGHEST))).from(MEMBERS).where(own())).orElse(0);
    GroupIds ids = new GroupIds(digests, Math.toIntExact(highest));
    try (Cursor cursor =
        session.cursor(
            DSL.select(ROW.in(codes), stored(DIGEST))
                .select(STATES.stream().map(MatchMemory::stored).toList())
                .from(MEMBERS.leftJoin(codes).on(sameKey(codes)))
                .where(own()),
            Collections.nCopies(2 + STATES.size(), FieldType.BIGINT))) {
      for (@Nullable Object[] row = cursor.next(); row != null; row = cursor.next()) {
        State last = state(row[2], row[3]);
        if (row[0] != null) {
          ids.recallFormer(record(row[0]), state(row[4], row[5]));
          if (row[1] != null) {
            ids.recall(record(row[0]), number(row[1]), last);
          }
        } else if (row[1] != null) {
          ids.lose(last.id());
        }
      }
    }
    return ids;
  }

  /** Gives the groups their ids and remembers those; returns each row's number and outcome. */
  Table<?> save(GroupIds ids, Groups groups) {
    List<Column> columns = Sql.concat(List.of(ROW, MOVED), STATES);
    Table<?> outcomes = session.scratch(columns);
    Appender rows = new Appender(session, outcomes, columns);
    ids.assign(
        groups,
        (record, now, last) ->
            rows.add(
                record + 1L,
                last.id() == 0 || last.id() == now.id() ? 0 : 1,
                (long) now.id(),
                now.sum(),
                (long) last.id(),
                last.sum()));
    rows.flush();
    session.indexScratch(outcomes, List.of(ROW));
    noteGone();
    noteChanged(outcomes, ids.highest());
    return outcomes;
  }

  private void noteGone() {
    session.change(
        DSL.update(MEMBERS)
            .set(
                ImmutableMap.of(
                    bare(DIGEST),
                    session.dialect().literal(null, DIGEST.type()),
                    bare(FORMER_GROUP),
                    stored(GROUP),
                    bare(FORMER_SUM),
                    stored(SUM)))
            .where(own(), stored(DIGEST).isNotNull(), isIn(codes).not()));
  }

  /** Writes the rows whose groups are not as they were. */
  private void noteChanged(Table<?> outcomes, int highest) {
    List<Column> columns = Sql.concat(MARKS, STATES);
    Table<?> news =
        session.stage(
            "news",
            columns,
            DSL.select(Sql.fields(MARKS, codes))
                .select(Sql.fields(STATES, outcomes))
                .from(outcomes.join(codes).on(ROW.in(codes).eq(ROW.in(outcomes))))
                .where(
                    GROUP
                        .in(outcomes)
                        .ne(FORMER_GROUP.in(outcomes))
                        .or(SUM.in(outcomes).ne(FORMER_SUM.in(outcomes)))),
            KEY);
    session.change(DSL.deleteFrom(MEMBERS).where(own(), isIn(news)));
    session.change(
        DSL.insertInto(
                MEMBERS,
                Sql.concat(List.of(OBJECT, TRANSFER, HIGHEST), columns).stream()
                    .map(MatchMemory::bare)
                    .toList())
            .select(
                DSL.select(
                        Sql.concat(
                            List.of(
                                Sql.number(mapping.target().id()),
                                Sql.number(mapping.transfer().id()),
                                Sql.number(highest)),
                            Sql.fields(columns, news)))
                    .from(news)));
  }

  private Condition own() {
    return stored(OBJECT)
        .eq(Sql.number(mapping.target().id()))
        .and(stored(TRANSFER).eq(Sql.number(mapping.transfer().id())));
  }

  private static Condition isIn(Table<?> table) {
    return DSL.exists(DSL.selectOne().from(table).where(sameKey(table)));
  }

  private static Condition sameKey(Table<?> table) {
    return DSL.and(KEY.stream().map(half -> half.in(table).eq(stored(half))).toList());
  }

  /** The catalog's names are unquoted, unlike those of scratch tables. */
  private static Field<Object> stored(Column column) {
    return DSL.field(DSL.unquotedName(MEMBERS.getName(), column.name()));
  }

  private static Field<Object> bare(Column column) {
    return DSL.field(DSL.unquotedName(column.name()));
  }

  private static State state(@Nullable Object id, @Nullable Object sum) {
    return new State(Math.toIntExact(number(id)), number(sum));
  }

  private static long number(@Nullable Object value) {
    return (Long) Objects.requireNonNull(value);
  }

  private static Column bigint(String name) {
    return new Column(name, FieldType.BIGINT);
  }
}
