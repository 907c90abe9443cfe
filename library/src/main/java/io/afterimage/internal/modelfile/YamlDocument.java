package io.afterimage.internal.modelfile;

import java.util.Locale;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Turns text into YAML nodes, and words the parser's complaints. */
public final class YamlDocument {
  private YamlDocument() {}

  /** The root of the one document in the text. */
  public static YamlValue parse(String yaml, String file) {
    LoadSettings settings =
        LoadSettings.builder()
            .setSchema(new CoreSchema())
            .setCodePointLimit(Integer.MAX_VALUE) // ModelText holds the limit
            .setMaxAliasesForCollections(Integer.MAX_VALUE) // YamlGuard counts what they stand for
            .setAllowNonScalarKeys(true) // YamlValue refuses them with their line
            .setBufferSize(
                yaml.length() + 1) // a smaller one is copied over and over for a long value
            .build();
    try {
      new Parse(settings).parseString(yaml).forEach(new YamlGuard(file)::see);
      return new Compose(settings)
          .composeString(yaml)
          .map(root -> new YamlValue(root, place(file, root.getStartMark())))
          .orElseThrow(
              () -> new Place(file, 1).refusal("the file is empty. Begin it with 'stores:'"));
    } catch (MarkedYamlEngineException broken) {
      throw place(file, broken.getProblemMark()).refusal(syntaxError(broken));
    } catch (ReaderException broken) {
      throw Place.after(file, yaml.substring(0, yaml.indexOf(broken.getCodePoint())))
          .refusal(
              String.format(
                  Locale.ROOT,
                  "YAML does not allow the character U+%04X. Remove it",
                  broken.getCodePoint()));
    } catch (YamlEngineException broken) {
      throw Place.whole(file).refusal("this is not valid YAML: " + broken.getMessage());
    }
  }

  static Place place(String file, Optional<Mark> mark) {
    return new Place(file, mark.map(at -> at.getLine() + 1).orElse(0));
  }

  private static String syntaxError(MarkedYamlEngineException broken) {
    String problem = broken.getProblem().replaceFirst("\\.$", "");
    String context =
        broken
            .getContextMark()
            .map(at -> " (" + broken.getContext() + " from line " + (at.getLine() + 1) + ")")
            .orElse("");
    return "this is not valid YAML: "
        + problem
        + context
        + (problem.contains("TAB")
            ? ". Indent with spaces"
            : ". Check the indentation, that brackets and quotes are closed, and that a space follows each colon");
  }
}
