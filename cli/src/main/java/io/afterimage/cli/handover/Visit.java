package io.afterimage.cli.handover;

import io.afterimage.Job;
import io.afterimage.cli.Cli;
import io.afterimage.cli.Invocation;
import io.afterimage.cli.handover.Frame.Kind;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * The server's side of one command. Only the visit's own thread touches the socket, which an
 * interrupt of any of the command's threads would otherwise close.
 */
final class Visit implements Runnable {
  private static final long PING_MILLIS = 50;
  private static final Frame GONE = Frame.of(Kind.FAILED, "The command line is gone");

  private record Errand(Frame request, CompletableFuture<Frame> reply) {}

  private final SocketChannel client;
  private final Lender lender;
  private final BlockingQueue<Errand> errands = new LinkedBlockingQueue<>();
  private boolean left;

  Visit(SocketChannel client, Lender lender) {
    this.client = client;
    this.lender = lender;
  }

  /** Returns when the command has ended. Losing the client, or an interrupt, stops the command. */
  @Override
  public void run() {
    Job command = null;
    try (client) {
      Invocation invocation =
          CommandFrame.read(Frame.readFrom(client), new RemoteFiles(this::ask), lender);
      Frame.of(Kind.ACCEPTED).writeTo(client);
      command = lender.served().startJob(invocation.environment(), () -> execute(invocation));
      relay();
      leave();
    } catch (IOException | InterruptedException lost) {
      leave();
      if (command != null) {
        command.stop();
        command.await();
      }
    }
  }

  private void execute(Invocation invocation) {
    int status = 1;
    try {
      status = Cli.run(invocation);
    } finally {
      errands.add(
          new Errand(Frame.of(Kind.EXIT, Integer.toString(status)), new CompletableFuture<>()));
    }
  }

  private void relay() throws IOException, InterruptedException {
    while (true) {
      Errand errand = errands.poll(PING_MILLIS, TimeUnit.MILLISECONDS);
      if (errand == null) {
        Frame.of(Kind.PING).writeTo(client);
        continue;
      }
      try {
        errand.request().writeTo(client);
        if (errand.request().kind() == Kind.EXIT) {
          return;
        }
        errand.reply().complete(Frame.readFrom(client));
      } finally {
        errand.reply().complete(GONE);
      }
    }
  }

  private byte[] ask(Frame request) throws IOException {
    Errand errand = new Errand(request, new CompletableFuture<>());
    synchronized (this) {
      if (left) {
        errand.reply().complete(GONE);
      } else {
        errands.add(errand);
      }
    }
    Frame reply = errand.reply().join();
    if (reply.kind() != Kind.DONE) {
      throw new IOException(reply.text());
    }
    return reply.body();
  }

  private synchronized void leave() {
    left = true;
    errands.forEach(errand -> errand.reply().complete(GONE));
  }
}
