package io.afterimage.internal.modelling;

import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.cube.CubeKind;
import io.afterimage.internal.directupdate.DirectUpdateKind;
import io.afterimage.internal.layout.StoreKind;
import io.afterimage.internal.standard.StandardKind;
import io.afterimage.internal.writeoptimized.WriteOptimizedKind;

/** The module behind each type of store. */
public final class StoreKinds {
  private StoreKinds() {}

  /** The kind of a store. */
  public static StoreKind of(StoredObject store) {
    return switch (store.definition().type()) {
      case STANDARD -> new StandardKind();
      case WRITE_OPTIMIZED -> new WriteOptimizedKind();
      case DIRECT_UPDATE -> new DirectUpdateKind();
      case CUBE -> new CubeKind();
    };
  }
}
