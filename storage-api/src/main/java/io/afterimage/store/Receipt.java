package io.afterimage.store;

import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;

/**
 * The requests that one call made, in order.
 *
 * @param repeated whether the call did nothing, because a standing load has its id; that load is
 *     then the only request
 */
public record Receipt(List<Request> requests, boolean repeated) {

  /** Copies the list. */
  public Receipt {
    requests = List.copyOf(requests);
  }

  /**
   * The id of the last request.
   *
   * @throws NoSuchElementException if there was nothing to do
   */
  public long request() {
    if (requests.isEmpty()) {
      throw new NoSuchElementException("the call had nothing to do, and made no request");
    }
    return requests.get(requests.size() - 1).id();
  }

  /** What the call did to the rows, over all its requests. */
  public Counts counts() {
    return repeated
        ? Counts.NONE
        : requests.stream()
            .map(Request::counts)
            .filter(Objects::nonNull)
            .reduce(Counts.NONE, Counts::plus);
  }
}
