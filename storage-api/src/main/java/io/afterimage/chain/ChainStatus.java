package io.afterimage.chain;

import io.afterimage.model.ChainDefinition;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Where a chain stands.
 *
 * @param nextDue null without a schedule; in the past while no scheduler has started that run
 */
public record ChainStatus(
    ChainDefinition definition, @Nullable ChainRun lastRun, @Nullable Instant nextDue) {}
