package io.afterimage.internal.chain;

import java.util.Set;

/** What chains need to know of the sources outside the warehouse. */
public interface SourceFacts {
  /** Whether one run of a transfer is one transaction. If not, a second run takes only the rest. */
  boolean commitsOnce(String transfer);

  /** A description of each file of a source that waits to be read. It changes if the file does. */
  Set<String> waitingFiles(String source);
}
