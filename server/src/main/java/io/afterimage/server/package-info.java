/** A warehouse over HTTP. Start with {@link io.afterimage.server.Server}. */
@NullMarked
package io.afterimage.server;

import org.jspecify.annotations.NullMarked;
