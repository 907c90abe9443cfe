package io.afterimage;

import io.afterimage.error.ModelException;
import io.afterimage.internal.modelfile.ChainsSection;
import io.afterimage.internal.modelfile.ModelText;
import io.afterimage.internal.modelfile.SourcesSection;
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

  /** Reads a file in UTF-8. The paths of its sources are relative to its folder. */
  public static Model read(Path file) {
    return read(file, file.toString());
  }

  /** Reads a file in UTF-8, which messages call by a name of the caller's choice. */
  public static Model read(Path file, String fileName) {
    return read(file, fileName, file.toAbsolutePath().resolveSibling(""));
  }

  /** The same, with the paths of its sources relative to another folder. */
  public static Model read(Path file, String fileName, Path folder) {
    return parse(ModelText.read(file, fileName), fileName, folder);
  }

  /** Reads text, which messages call by this name. Paths are relative to the working directory. */
  public static Model parse(String yaml, String fileName) {
    return parse(yaml, fileName, Path.of(""));
  }

  /** Reads text, with the paths of its sources relative to a folder. */
  public static Model parse(String yaml, String fileName, Path folder) {
    ModelText.checkSize(yaml, fileName);
    YamlSettings sections =
        YamlDocument.parse(yaml, fileName)
            .settings(
                "the model",
                StoresSection.STORES,
                StoresSection.CHARACTERISTICS,
                StoresSection.RATES,
                StoresSection.CUBES,
                SourcesSection.SOURCES,
                TransfersSection.TRANSFERS,
                ChainsSection.CHAINS);
    List<StoreDefinition> stores = StoresSection.read(sections);
    Model model = new Model(stores, TransfersSection.read(sections, stores));
    return ChainsSection.read(
        sections, SourcesSection.read(sections, model, folder.toAbsolutePath()));
  }

  /** YAML that reads back as an equal model. Settings at their defaults are left out. */
  public static String write(Model model) {
    return StoresSection.write(model.stores())
        .putUnlessEmpty(SourcesSection.SOURCES, SourcesSection.write(model.sources()))
        .putUnlessEmpty(TransfersSection.TRANSFERS, TransfersSection.write(model.transfers()))
        .putUnlessEmpty(ChainsSection.CHAINS, ChainsSection.write(model.chains()))
        .toYaml();
  }
}
