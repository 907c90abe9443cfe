package io.afterimage.internal.load;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.record.RecordFile;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Receipt;
import java.util.List;
import java.util.Optional;

/** Tells whether a load has come before, by the caller's id or by the content of its files. */
record Repeats(Work work, LoadOptions options, List<RecordFile> files, List<String> digests) {

  /** The standing load of the same id. Content that would add twice is refused. */
  Optional<Receipt> find(boolean adds) {
    Optional<Entry> sameId =
        options.id().flatMap(id -> firstNotReplaced(work.requests().standingWithLoadId(id)));
    if (sameId.isPresent()) {
      Entry earlier = sameId.get();
      if (!work.requests().digestsOf(earlier).equals(digests)) {
        throw new RefusedException(
            ErrorCode.REPEATED_LOAD,
            "Request "
                + earlier.id()
                + " has the id '"
                + options.id().orElseThrow()
                + "', but other content.\n"
                + "Nothing was loaded. Choose another id, or put this load in its place with --replace "
                + earlier.id()
                + ".");
      }
      return Optional.of(new Receipt(List.of(earlier.toRequest(work.store().name())), true));
    }
    if (adds && !options.allowsAgain()) {
      refuseSameContent();
    }
    return Optional.empty();
  }

  private void refuseSameContent() {
    for (int i = 0; i < digests.size(); i++) {
      int twin = digests.indexOf(digests.get(i));
      Optional<String> earlier =
          twin < i
              ? Optional.of(files.get(twin).name() + " in this load")
              : firstNotReplaced(work.requests().standingWithDigest(digests.get(i)))
                  .filter(load -> load.records() > 0)
                  .map(load -> "request " + load.id());
      if (earlier.isPresent()) {
        throw new RefusedException(
            ErrorCode.REPEATED_LOAD,
            files.get(i).name()
                + " has the same content as "
                + earlier.get()
                + ", and would count twice in "
                + work.store().name()
                + ".\nNothing was loaded. If that is meant, load it with --again.");
      }
    }
  }

  /** What this load replaces will no longer stand. */
  private Optional<Entry> firstNotReplaced(List<Entry> loads) {
    long replaced = options.replaced().orElse(-1L);
    return loads.stream()
        .filter(
            load ->
                load.id() != replaced && load.activation() != replaced && load.step() != replaced)
        .findFirst();
  }
}
