package io.afterimage.internal.transfer;

import static io.afterimage.internal.transfer.StepPass.ROW;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import io.afterimage.internal.engine.Appender;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Cursor;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.matching.Block;
import io.afterimage.internal.matching.Groups;
import io.afterimage.internal.matching.MatchCodes;
import io.afterimage.model.FieldType;
import io.afterimage.model.Match;
import io.afterimage.model.Match.Comparison;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jooq.Field;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a match, numbered in key order, with their codes and blocks in scratch tables. The
 * engine sorts them into blocks, so only one block is on the heap at a time.
 */
final class Candidates {
  private static final Column BLOCK = new Column("_block", FieldType.BIGINT);
  private static final Column SIZE = new Column("_size", FieldType.BIGINT);

  /** Which of the step's blocks it is, from 0. */
  private static final Column KIND = new Column("_kind", FieldType.INTEGER);

  private final StepPass run;
  private final Match step;
  private final Session session;
  private final List<Column> key;
  private final List<String> formulas;
  private final List<Column> compared;
  private final Layer rows;
  private final Table<?> codes;
  private final Table<?> blocks;
  private final MatchCodes coder = new MatchCodes();
  private final LongStream.Builder digests = LongStream.builder();

  /** What one row puts into the two tables. */
  private record Encoded(long digest, @Nullable Object[] codes, List<@Nullable Object[]> blocks) {}

  Candidates(StepPass run, Match step, Layer source) {
    this.run = run;
    this.step = step;
    this.session = run.session();
    this.key = run.rule().input().key();
    this.formulas = List.copyOf(run.rule().formulas().keySet());
    this.compared =
        IntStream.range(0, step.comparisons().size())
            .mapToObj(i -> new Column("_code" + i, FieldType.text(MatchCodes.LONGEST)))
            .toList();
    this.rows = run.stage(source.select(key, values(source), DSL.noCondition()), key);
    List<Column> columns = Sql.concat(Sql.concat(List.of(ROW), MatchMemory.MARKS), compared);
    this.codes = session.scratch(columns);
    this.blocks = session.scratch(List.of(ROW, KIND, BLOCK));
    encode(
        new Appender(session, codes, columns),
        new Appender(session, blocks, List.of(ROW, KIND, BLOCK)));
    session.indexScratch(codes, List.of(ROW));
    session.analyze(blocks);
  }

  /** For each row, a hash of its key and of all that is compared of it. It can be had once. */
  long[] digests() {
    return digests.build().toArray();
  }

  /** Each row's key and number. */
  Layer rows() {
    return rows;
  }

  /** Each row's number and its {@link MatchMemory#MARKS}. */
  Table<?> codes() {
    return codes;
  }

  /**
   * Joins the groups of the rows that match, unless a block is too large.
   *
   * @param settled those that need no comparing with each other
   */
  void compare(Groups groups, BitSet settled) {
    Table<?> shared = sharedBlocks();
    refuseLargeBlock(shared);
    Select<?> query =
        DSL.select(BLOCK.in(blocks), ROW.in(blocks))
            .select(Sql.fields(compared, codes))
            .from(blocks)
            .join(shared)
            .on(BLOCK.in(shared).eq(BLOCK.in(blocks)))
            .join(codes)
            .on(ROW.in(codes).eq(ROW.in(blocks)))
            .orderBy(BLOCK.in(blocks));
    List<FieldType> types =
        Sql.concat(List.of(BLOCK, ROW), compared).stream().map(Column::type).toList();
    Block block = new Block(step, groups, settled);
    Object current = null;
    try (Cursor cursor = session.cursor(query, types)) {
      for (@Nullable Object[] row = cursor.next(); row != null; row = cursor.next()) {
        if (!Objects.equals(row[0], current)) {
          current = row[0];
          block.clear();
        }
        block.add(
            MatchMemory.record(row[1]), Arrays.copyOfRange(row, 2, row.length, String[].class));
      }
    }
  }

  private Map<Column, Field<Object>> values(Layer source) {
    Map<Column, Field<Object>> values = new LinkedHashMap<>();
    run.rule()
        .formulas()
        .values()
        .forEach(
            formula -> {
              FieldType type = formula.type().isText() ? FieldType.TEXT : formula.type();
              Field<Object> value =
                  formula.toSql(
                      session.dialect(),
                      name -> source.get(run.rule().input().field(name).column()));
              values.put(
                  new Column("_part" + values.size(), type), session.dialect().cast(value, type));
            });
    return values;
  }

  private void encode(Appender codeRows, Appender blockRows) {
    // Other rules make every row a changed one.
    long rules = Hashing.murmur3_128().hashUnencodedChars(run.rule().essence().toString()).asLong();
    run.compute(
        rows,
        rows.columns(),
        row -> encode(row, rules),
        encoded -> {
          digests.add(encoded.digest());
          codeRows.add(encoded.codes());
          encoded.blocks().forEach(blockRows::add);
        });
    codeRows.flush();
    blockRows.flush();
  }

  private Encoded encode(@Nullable Object[] row, long rules) {
    List<@Nullable String> spelt = new ArrayList<>();
    Arrays.asList(row).subList(1, key.size() + 1).forEach(part -> spelt.add(spell(part)));
    ByteBuffer member = ByteBuffer.wrap(hash(0, spelt).asBytes());
    List<@Nullable String> all = codesOf(step.comparisons(), row);
    List<@Nullable String> decisive = Sql.concat(spelt, all);
    List<@Nullable Object[]> inBlocks = new ArrayList<>();
    for (int kind = 0; kind < step.blocks().size(); kind++) {
      List<@Nullable String> parts = codesOf(step.blocks().get(kind), row);
      decisive.addAll(parts);
      if (!parts.contains(null)) {
        inBlocks.add(new @Nullable Object[] {row[0], kind, hash(kind, parts).asLong()});
      }
    }
    long digest = hash(rules, decisive).asLong();
    List<@Nullable Object> marks =
        Arrays.asList(row[0], member.getLong(), member.getLong(), digest);
    return new Encoded(digest, Sql.<@Nullable Object>concat(marks, all).toArray(), inBlocks);
  }

  private List<@Nullable String> codesOf(List<Comparison> comparisons, @Nullable Object[] row) {
    List<@Nullable String> all = new ArrayList<>(comparisons.size());
    for (Comparison one : comparisons) {
      all.add(coder.of(one.method(), row[1 + key.size() + formulas.indexOf(one.formula())]));
    }
    return all;
  }

  /** The blocks of more than one row, with their sizes and first rows. */
  private Table<?> sharedBlocks() {
    List<Column> columns = List.of(BLOCK, SIZE, ROW, KIND);
    Table<?> shared = session.scratch(columns);
    session.insert(
        shared,
        columns,
        DSL.select(BLOCK.in(blocks), DSL.count(), DSL.min(ROW.in(blocks)), DSL.min(KIND.in(blocks)))
            .from(blocks)
            .groupBy(BLOCK.in(blocks))
            .having(DSL.count().gt(DSL.inline(1))));
    session.indexScratch(shared, List.of(BLOCK));
    return shared;
  }

  private void refuseLargeBlock(Table<?> shared) {
    List<Column> columns = List.of(ROW, SIZE, KIND);
    session
        .first(
            DSL.select(Sql.fields(columns, shared))
                .from(shared)
                .where(SIZE.in(shared).gt(Sql.number(step.largestBlock())))
                .orderBy(SIZE.in(shared).desc(), ROW.in(shared))
                .limit(DSL.inline(1)),
            columns.stream().map(Column::type).toList())
        .ifPresent(
            block -> {
              long first = (Long) Objects.requireNonNull(block.get(0));
              throw run.refusal(
                  run.firstKey(rows, rows.get(ROW).eq(Sql.number(first))).orElseThrow(),
                  "%s rows agree with it in the block %s, but largest_block is %s"
                      .formatted(
                          block.get(1),
                          step.blocks().get((Integer) Objects.requireNonNull(block.get(2))),
                          step.largestBlock()),
                  "Add a part to that block, make a placeholder empty with nullif, or raise largest_block");
            });
  }

  /** A key stays the same when its field gets more decimal places. */
  private static String spell(@Nullable Object part) {
    return Dialect.spell(
        part instanceof BigDecimal number
            ? number.stripTrailingZeros()
            : Objects.requireNonNull(part));
  }

  /** No text holds NUL, so that parts them. */
  private static HashCode hash(long seed, List<@Nullable String> parts) {
    StringBuilder text = new StringBuilder().append(seed);
    parts.forEach(part -> text.append('\0').append(part == null ? "" : part));
    return Hashing.murmur3_128().hashBytes(text.toString().getBytes(StandardCharsets.UTF_8));
  }
}
