package io.afterimage.internal.cube;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.read.Relation;
import io.afterimage.internal.read.RowRead;
import java.util.ArrayList;
import java.util.List;
import org.jooq.Field;
import org.jooq.Table;
import org.jspecify.annotations.Nullable;

/** A cube's cells as rows, whose figures have the types of their sums. */
final class CubeRows implements RowRead.Source {
  @Override
  public Relation rows(Work work, @Nullable Long asOf) {
    if (asOf != null) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE,
          work.store().name()
              + " is a cube, which keeps no history and takes no --as-of. Read the store that feeds it.");
    }
    Star star = Star.of(work);
    Table<?> cells = star.cells();
    List<Field<Object>> order = new ArrayList<>();
    for (Column dimension : StoredField.columns(star.dimensions())) {
      order.add(Sql.flag(dimension.in(cells).isNull()));
      order.add(work.dialect().sortKey(dimension.in(cells), dimension.type()));
    }
    return new Relation(cells, order);
  }

  @Override
  public StoredObject shape(StoredObject cube) {
    List<StoredField> fields =
        cube.fields().stream()
            .map(
                field ->
                    field.definition().isFigure()
                        ? new StoredField(
                            field.id(), field.definition().type(Star.sumType(field.type())))
                        : field)
            .toList();
    return new StoredObject(
        cube.id(),
        cube.version(),
        cube.definition().withFields(fields.stream().map(StoredField::definition).toList()),
        fields);
  }
}
