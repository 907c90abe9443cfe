package io.afterimage.internal.transfer;

import static io.afterimage.internal.transfer.StepPass.ROW;

import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.matching.GroupIds;
import io.afterimage.internal.matching.Groups;
import io.afterimage.model.Match;
import io.afterimage.store.RecordMode;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * Gives each image its row's group. A change can move other rows too, so each of those is taken
 * back and added again. No rule needs the group of a before image.
 */
record Matching(StepPass run, Match step) {
  Layer records() {
    Session session = run.session();
    Layer rows = run.rows(false);
    Candidates candidates = new Candidates(run, step, rows);
    MatchMemory memory = new MatchMemory(session, run.delta().mapping(), candidates.codes());
    long[] digests = candidates.digests();
    GroupIds ids = memory.recall(digests);
    Groups groups = new Groups(digests.length);
    // A rebuild, and so a check, trusts no earlier comparison.
    candidates.compare(groups, run.delta().isWhole() ? new BitSet() : ids.keepSettled(groups));
    Table<?> outcomes = memory.save(ids, groups);

    Column group = run.rule().output().field(Match.GROUP).column();
    List<Column> key = run.rule().input().key();
    Layer numbered = candidates.rows().join(outcomes, List.of(ROW), MatchMemory.OUTCOME);
    Table<?> byKey =
        session.stage(
            "grouped",
            Sql.concat(key, List.of(group, MatchMemory.MOVED)),
            DSL.select(Sql.fields(Sql.concat(key, MatchMemory.OUTCOME), numbered.table()))
                .from(numbered.table()),
            key);
    if (run.delta().isWhole()) {
      return rows.join(byKey, key, List.of(group));
    }
    Layer all = rows.join(byKey, key, List.of(group, MatchMemory.MOVED));
    Layer moved =
        all.select(
            Sql.concat(rows.columns(), List.of(group)),
            Map.of(),
            Sql.isSet(all.get(MatchMemory.MOVED)));
    return run.changes()
        .leftJoin(byKey, key, List.of(group))
        .unionAll(run.as(RecordMode.BEFORE, moved))
        .unionAll(moved);
  }
}
