/** Runs process chains: links, attempts, time limits and the webhook. */
@NullMarked
package io.afterimage.internal.chain;

import org.jspecify.annotations.NullMarked;
