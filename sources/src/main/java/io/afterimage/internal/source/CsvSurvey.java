package io.afterimage.internal.source;

import io.afterimage.internal.record.RecordFile;
import io.afterimage.store.FileInput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.time.ZoneId;
import java.util.Optional;
import java.util.function.LongConsumer;

/** Feeds a file to {@link CleanLines} in blocks that end at a line feed. */
final class CsvSurvey {
  /** Small enough to stay in the processor's cache. A longer record is left to the reader. */
  private static final int BLOCK = 1 << 18;

  private final byte[] bytes = new byte[BLOCK + CleanCells.OVERREAD * 2];
  private final CleanLines lines;

  CsvSurvey(Columns columns, char separator, RecordRules rules, FileInput input, ZoneId zone) {
    this.lines = new CleanLines(bytes, columns, separator, rules, input, zone);
  }

  /** Empty on any doubt, and once the thread is interrupted, which closes the channel. */
  Optional<RecordFile.Survey> run(TextFile file, LongConsumer bytesRead) {
    try (FileChannel channel = file.open()) {
      ByteBuffer block = ByteBuffer.wrap(bytes, 0, BLOCK).slice();
      for (boolean first = true; ; first = false) {
        boolean last = fill(channel, block);
        int filled = block.position();
        int end = afterLastLineFeed(filled);
        int start = first ? lines.header(end) : 0;
        if (last) {
          filled = endLastLine(filled);
          end = afterLastLineFeed(filled);
        }
        int rest = start < 0 ? start : lines.records(start, end);
        if (rest < 0 || (last ? rest < filled : rest == 0)) {
          return Optional.empty();
        }
        bytesRead.accept(channel.position());
        if (last) {
          return lines.result();
        }
        block.position(rest).compact();
      }
    } catch (IOException leftToTheReader) {
      return Optional.empty();
    }
  }

  /** Returns whether the file has ended. */
  private static boolean fill(FileChannel channel, ByteBuffer block) throws IOException {
    while (block.hasRemaining()) {
      if (channel.read(block) < 0) {
        return true;
      }
    }
    return false;
  }

  /** Gives a last line that has no line end the kind that the first line has. */
  private int endLastLine(int filled) {
    int end = filled;
    if (end > 0 && bytes[end - 1] != '\n' && bytes[end - 1] != '\r') {
      if (lines.isCrlf()) {
        bytes[end++] = '\r';
      }
      bytes[end++] = '\n';
    }
    return end;
  }

  private int afterLastLineFeed(int filled) {
    int end = filled;
    while (end > 0 && bytes[end - 1] != '\n') {
      end--;
    }
    return end;
  }
}
