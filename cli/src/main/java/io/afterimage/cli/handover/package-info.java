/**
 * Hands commands to the {@code serve} that holds an embedded warehouse, over a Unix domain socket
 * in a folder of its owner alone. No token is involved, and no port leads here.
 */
@NullMarked
package io.afterimage.cli.handover;

import org.jspecify.annotations.NullMarked;
