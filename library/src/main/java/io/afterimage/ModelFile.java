package io.afterimage;

import io.afterimage.error.ModelException;
import io.afterimage.internal.modelfile.ModelText;
import io.afterimage.internal.modelfile.StoresSection;
import io.afterimage.internal.modelfile.TransfersSection;
import io.afterimage.internal.modelfile.YamlDocument;
import io.afterimage.internal.modelfile.YamlSettings;
import io.afterimage.model.Model;
import io.afterimage.model.StoreDefinition;
import java.nio.file.Path;
import java.util.List;

/**
 * A model as YAML. What is wrong with a file is refused as a {@link ModelException} that gives the
 * file, the line and the likely fix.
 */
public final class ModelFile {

  private ModelFile() {}

  /** Reads a file in UTF-8. */
  public static Model read(Path file) {
    return read(file, file.toString());
  }

  /** Reads a file in UTF-8, which messages call by a name of the caller's choice. */
  public static Model read(Path file, String fileName) {
    return parse(ModelText.read(file, fileName), fileName);
  }

  /** Reads text, which messages call by this name. */
  public static Model parse(String yaml, String fileName) {
    ModelText.checkSize(yaml, fileName);
    YamlSettings sections =
        YamlDocument.parse(yaml, fileName)
            .settings(
                "the model",
                StoresSection.STORES,
                StoresSection.CHARACTERISTICS,
                StoresSection.RATES,
                StoresSection.CUBES,
                TransfersSection.TRANSFERS);
    List<StoreDefinition> stores = StoresSection.read(sections);
    return new Model(stores, TransfersSection.read(sections, stores));
  }

  /** YAML that reads back as an equal model. Settings at their defaults are left out. */
  public static String write(Model model) {
    return StoresSection.write(model.stores())
        .putUnlessEmpty(TransfersSection.TRANSFERS, TransfersSection.write(model.transfers()))
        .toYaml();
  }
}
