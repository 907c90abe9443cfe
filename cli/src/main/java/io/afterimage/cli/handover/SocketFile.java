package io.afterimage.cli.handover;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import jdk.net.ExtendedSocketOptions;

/** The socket of one warehouse. One that a killed server has left behind refuses connections. */
final class SocketFile {
  private static final String NAME = "socket";
  private static final Set<PosixFilePermission> OWNER_ONLY =
      PosixFilePermissions.fromString("rwx------");
  private static final int LONGEST_PATH = 100;
  private static final int BACKLOG = 1_000;

  private final Path folder;

  SocketFile(Path warehouse) {
    folder = warehouse.resolve("handover");
  }

  /** Makes the folder, or takes it back from other users. */
  Path privateFolder() throws IOException {
    Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
    return Files.setPosixFilePermissions(folder, OWNER_ONLY);
  }

  boolean exists() {
    return Files.exists(folder.resolve(NAME));
  }

  void delete() throws IOException {
    Files.deleteIfExists(folder.resolve(NAME));
  }

  ServerSocketChannel listen() throws IOException {
    delete();
    ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    try {
      return atAddress(address -> listener.bind(address, BACKLOG));
    } catch (IOException failure) {
      listener.close();
      throw failure;
    }
  }

  /** Fails, before anything is sent, unless the listener is a process of this very user. */
  SocketChannel connect() throws IOException {
    SocketChannel channel = atAddress(SocketChannel::open);
    try {
      String listener = channel.getOption(ExtendedSocketOptions.SO_PEERCRED).user().getName();
      String user = System.getProperty("user.name");
      // A user without a name is not root, and so reaches no private folder but their own.
      boolean isOurs = user.equals(listener) || user.equals("?");
      if (!isOurs || !OWNER_ONLY.containsAll(Files.getPosixFilePermissions(folder))) {
        throw new IOException("Another user listens at the socket, or could");
      }
      return channel;
    } catch (IOException | RuntimeException failure) {
      channel.close();
      throw failure;
    }
  }

  private interface Use<T> {
    T of(UnixDomainSocketAddress address) throws IOException;
  }

  /** The system takes only a short address, so a deep folder is reached through a link. */
  private <T> T atAddress(Use<T> use) throws IOException {
    Path socket = folder.resolve(NAME);
    if (socket.toString().getBytes(StandardCharsets.UTF_8).length <= LONGEST_PATH) {
      return use.of(UnixDomainSocketAddress.of(socket));
    }
    Path near = Files.createTempDirectory("afterimage-");
    Path link = near.resolve("to");
    try {
      Files.createSymbolicLink(link, folder.toAbsolutePath());
      return use.of(UnixDomainSocketAddress.of(link.resolve(NAME)));
    } finally {
      Files.deleteIfExists(link);
      Files.delete(near);
    }
  }
}
