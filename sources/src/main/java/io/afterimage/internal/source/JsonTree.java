package io.afterimage.internal.source;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.model.Limits;
import io.afterimage.store.FileInput;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Optional;
import java.util.function.Predicate;

/** JSON, or one JSON value after another. Numbers stay the text that they were written as. */
final class JsonTree extends Tree {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(TextFile.CELL_CHARACTERS).build())
          .build();

  private final JsonParser parser;
  private String name = "";

  private JsonTree(TextFile text) {
    super(text);
    try {
      this.parser = JSON.createParser(pass.decoded());
    } catch (IOException failure) {
      pass.close();
      throw text.file().unreadable(failure);
    }
  }

  static CellFile file(TextFile text, boolean lines, FileInput input, Wanted wanted) {
    Predicate<Outline> mayHoldRecords =
        list ->
            list.isRoot()
                || (!lines && !list.isInList())
                || input.records().filter(path -> RecordPath.leadsThrough(path, list)).isPresent();
    try (Tree start = new JsonTree(text)) {
      if (!lines && start.next() == Step.END) {
        throw text.file().refusal("the file is empty", "A file of no records holds []");
      }
    }
    return new TreeFile(
        text,
        new TreeFile.Syntax(() -> new JsonTree(text), false, mayHoldRecords),
        lines ? input.records().or(() -> Optional.of("/")) : input.records(),
        wanted);
  }

  @Override
  Step next() {
    try {
      JsonStreamContext around = parser.getParsingContext();
      JsonToken token = parser.nextToken();
      if (token == JsonToken.FIELD_NAME) {
        name = parser.currentName();
        token = parser.nextToken();
      } else {
        name = around.inArray() ? ITEM : "";
      }
      if (token == null) {
        return Step.END;
      }
      return switch (token) {
        case START_OBJECT -> Step.OPEN;
        case START_ARRAY -> Step.LIST;
        case END_OBJECT, END_ARRAY -> Step.CLOSE;
        case VALUE_NULL -> Step.NULL;
        default -> Step.VALUE;
      };
    } catch (IOException failure) {
      throw refusal(failure);
    }
  }

  @Override
  String name() {
    return name;
  }

  @Override
  String text() {
    try {
      return parser.isExpectedStartArrayToken() ? wholeList() : parser.getText();
    } catch (IOException failure) {
      throw refusal(failure);
    }
  }

  @Override
  CellKind kind() {
    return parser.currentToken().isNumeric() ? CellKind.NUMBER : CellKind.TEXT;
  }

  @Override
  void skip() {
    try {
      parser.skipChildren();
    } catch (IOException failure) {
      throw refusal(failure);
    }
  }

  @Override
  long line() {
    return parser.currentLocation().getLineNr();
  }

  /** Stops copying once it is too long for any field, which then refuses it. */
  private String wholeList() throws IOException {
    StringWriter copy = new StringWriter();
    try (JsonGenerator out = JSON.createGenerator(copy)) {
      for (int depth = 0; ; parser.nextToken()) {
        JsonToken token = parser.currentToken();
        if (copy.getBuffer().length() <= Limits.VALUE_CHARACTERS) {
          if (token.isNumeric()) {
            out.writeNumber(parser.getText());
          } else {
            out.copyCurrentEvent(parser);
          }
        }
        depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        if (depth == 0) {
          break;
        }
      }
    }
    return copy.toString();
  }

  private RefusedException refusal(IOException failure) {
    if (!(failure instanceof JsonProcessingException broken)) {
      return text.file().unreadable(failure);
    }
    String complaint = broken.getOriginalMessage();
    Misfit misfit;
    if (broken instanceof JsonEOFException || complaint.contains("end-of-input")) {
      misfit =
          new Misfit("the JSON ends too early, so the file seems cut off", "Get the whole file");
    } else if (broken instanceof StreamConstraintsException) {
      misfit = new Misfit(firstClause(complaint) + " the limit", "Send less in one value");
    } else {
      misfit =
          new Misfit(
              "this is not valid JSON at column "
                  + parser.currentLocation().getColumnNr()
                  + ": "
                  + firstClause(complaint),
              "Correct it, or name the file's format with --input-format");
    }
    return misfit.at(text.place(line()), ErrorCode.BAD_FILE);
  }

  /** Jackson goes on to name its own settings. */
  private static String firstClause(String complaint) {
    return Misfit.shown(
        complaint
            .replaceFirst(
                "(?s)(: enable|: was expecting \\(| the maximum| \\((for|not rec|JSON String)).*",
                "")
            .replaceAll(" \\(code [^)]*\\)", ""));
  }
}
