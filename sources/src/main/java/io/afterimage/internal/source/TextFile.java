package io.afterimage.internal.source;

import io.afterimage.error.ErrorCode;
import io.afterimage.model.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.zip.GZIPInputStream;

/**
 * A file that can be read as text, any number of times. It may be compressed with gzip.
 *
 * @param markBytes the length of its byte-order mark
 */
record TextFile(InputFile file, Charset charset, int markBytes) {
  /** The most that a parser holds of one cell. Columns that are ignored may exceed a value. */
  static final int CELL_CHARACTERS = 8 * Limits.VALUE_CHARACTERS;

  /** Stands in for bad bytes, so that a refusal can name their cell. No valid text holds it. */
  private static final char BAD_BYTES = '\udc00';

  private static final int GZIP_BUFFER = 1 << 16;

  /** A byte-order mark outranks the encoding that was asked for. */
  static TextFile of(InputFile file, Charset encoding) {
    try (Pass pass = new TextFile(file, encoding, 0).pass()) {
      String start = HexFormat.of().formatHex(pass.bytes().readNBytes(3));
      boolean utf8 = start.equals("efbbbf");
      boolean utf16 = start.startsWith("feff") || start.startsWith("fffe");
      Charset charset = utf8 ? StandardCharsets.UTF_8 : utf16 ? StandardCharsets.UTF_16 : encoding;
      return new TextFile(file, charset, utf8 ? 3 : 0);
    } catch (IOException failure) {
      throw file.unreadable(failure);
    }
  }

  /** Its bytes, from where the decoder starts, if it is not compressed. */
  FileChannel open() throws IOException {
    return FileChannel.open(file.path()).position(markBytes);
  }

  Pass pass() {
    try {
      FileChannel channel = FileChannel.open(file.path());
      try {
        InputStream bytes = Channels.newInputStream(channel);
        if (file.isGzip()) {
          bytes = new Expansion(file.size()).watch(new GZIPInputStream(bytes, GZIP_BUFFER));
        }
        bytes.skipNBytes(markBytes);
        return new Pass(this, channel, bytes);
      } catch (IOException failure) {
        channel.close();
        throw failure;
      }
    } catch (IOException failure) {
      throw file.unreadable(failure);
    }
  }

  static boolean hasBadBytes(String text) {
    return text.indexOf(BAD_BYTES) >= 0 && text.codePoints().anyMatch(c -> c == BAD_BYTES);
  }

  /** Refuses text that was decoded from bad bytes. */
  void checkBytes(String text, String place) {
    if (hasBadBytes(text)) {
      throw new Misfit(
              Misfit.quoted(text.replace(BAD_BYTES, '?'))
                  + " holds bytes that are not "
                  + charset.name(),
              "Save the file in UTF-8, or name its encoding, such as --encoding windows-1252")
          .at(place, ErrorCode.BAD_FILE);
    }
  }

  String place(long line) {
    return file.name() + ", line " + line;
  }

  /** One reading of the file, from after its mark. */
  record Pass(TextFile text, FileChannel channel, InputStream bytes) implements AutoCloseable {
    Reader decoded() {
      return new InputStreamReader(
          bytes,
          text.charset
              .newDecoder()
              .onMalformedInput(CodingErrorAction.REPLACE)
              .onUnmappableCharacter(CodingErrorAction.REPLACE)
              .replaceWith(String.valueOf(BAD_BYTES)));
    }

    long bytesRead() {
      try {
        return channel.position();
      } catch (IOException failure) {
        throw text.file.unreadable(failure);
      }
    }

    @Override
    public void close() {
      try {
        bytes.close();
      } catch (IOException failure) {
        throw text.file.unreadable(failure);
      }
    }
  }
}
