package io.afterimage.internal.modelling;

import io.afterimage.model.Plan;
import java.util.List;

/** What a model does to one kind of definition that holds no rows. Planning changes nothing. */
interface PlanPart {
  /** The changes in words; none if all is as wanted. */
  List<Plan.Change> changes();

  /** Saves the definitions under a new version, once the objects and earlier parts are made. */
  void make(int version);
}
