package io.afterimage.server;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;

/**
 * How a server is started.
 *
 * @param folder where tokens and uploads are kept; it is made for its owner alone
 * @param address the interface to listen on
 * @param port the port, or 0 for any free one
 * @param hostNames what the server may be called, besides {@code localhost} and IP addresses
 * @param faults hears of each failure that is not the caller's fault, and what was being done
 */
public record ServerOptions(
    Path folder,
    String address,
    int port,
    List<String> hostNames,
    ServerLimits limits,
    BiConsumer<String, Throwable> faults) {

  /** Folds the names to lower case. */
  public ServerOptions {
    hostNames = hostNames.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
  }

  /** Any free port on loopback, with the tokens in this folder. */
  public static ServerOptions in(Path folder) {
    return new ServerOptions(
        folder,
        "127.0.0.1",
        0,
        List.of(),
        ServerLimits.DEFAULTS,
        (what, failure) ->
            System.getLogger(Server.class.getName()).log(System.Logger.Level.ERROR, what, failure));
  }

  /** These options with another interface and port. */
  public ServerOptions listen(String otherAddress, int otherPort) {
    return new ServerOptions(folder, otherAddress, otherPort, hostNames, limits, faults);
  }

  /** These options with other names. */
  public ServerOptions hostNames(List<String> names) {
    return new ServerOptions(folder, address, port, names, limits, faults);
  }

  /** These options with other limits. */
  public ServerOptions limits(ServerLimits others) {
    return new ServerOptions(folder, address, port, hostNames, others, faults);
  }

  /** These options with another listener. */
  public ServerOptions faults(BiConsumer<String, Throwable> listener) {
    return new ServerOptions(folder, address, port, hostNames, limits, listener);
  }
}
