package io.afterimage.cli.handover;

import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.Uninterruptibles;
import io.afterimage.Warehouse;
import io.afterimage.error.BusyException;
import io.afterimage.error.StorageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;

/** The server's socket. Commands queue at it from the start, and run once there is a warehouse. */
public final class Listener implements AutoCloseable {
  /** Half for the commands to finish, and half for those that are then stopped. */
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  private static final Duration AFTER_A_FAILURE = Duration.ofMillis(100);

  private final Path folder;
  private final SocketFile socket;
  private final FileChannel claim;
  private final ServerSocketChannel channel;
  private final ExecutorService visits = Executors.newCachedThreadPool();

  private Listener(Path folder, SocketFile socket, FileChannel claim) throws IOException {
    this.folder = folder;
    this.socket = socket;
    this.claim = claim;
    this.channel = socket.listen();
  }

  /**
   * Listens in a warehouse's folder.
   *
   * @throws BusyException if another server does
   */
  public static Listener in(Path folder) {
    SocketFile socket = new SocketFile(folder);
    try {
      FileChannel claim =
          FileChannel.open(
              socket.privateFolder().resolve("lock"),
              StandardOpenOption.CREATE,
              StandardOpenOption.WRITE);
      try {
        if (claim.tryLock() == null) {
          throw new BusyException(
              "A server is running on " + folder + " already. Use that one, or stop it first.");
        }
        return new Listener(folder, socket, claim);
      } catch (IOException | RuntimeException failure) {
        claim.close();
        throw failure;
      }
    } catch (IOException failure) {
      throw new StorageException(
          "The socket for commands cannot be made in "
              + folder
              + ": "
              + failure
              + "\nThe server was not started. The folder must be yours, on a local file system.",
          failure);
    }
  }

  /** Runs the commands that come, each on threads of its own. */
  public void lend(Warehouse warehouse) {
    Lender lender = new Lender(folder, warehouse);
    Thread acceptor = new Thread(() -> accept(lender), "afterimage-handover");
    acceptor.setDaemon(true);
    acceptor.start();
  }

  /** Takes no more commands. Those that come, or still queue, open the warehouse themselves. */
  public synchronized void refuseMore() {
    if (channel.isOpen()) {
      try (channel) {
        socket.delete();
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }
  }

  /** Takes no more commands, gives the running ones ten seconds, and then stops them. */
  public void drain() {
    refuseMore();
    MoreExecutors.shutdownAndAwaitTermination(visits, PATIENCE);
  }

  /** Drains, and lets another server listen. */
  @Override
  public void close() {
    try (claim) {
      drain();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private void accept(Lender lender) {
    while (channel.isOpen()) {
      try {
        visit(channel.accept(), lender);
      } catch (IOException closedOrOutOfFiles) {
        Uninterruptibles.sleepUninterruptibly(AFTER_A_FAILURE);
      }
    }
  }

  private void visit(SocketChannel client, Lender lender) throws IOException {
    try {
      visits.execute(new Visit(client, lender));
    } catch (RejectedExecutionException | OutOfMemoryError drainingOrOutOfThreads) {
      client.close();
    }
  }
}
