package io.afterimage.cli;

import io.afterimage.Warehouse;
import io.afterimage.error.StorageException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;

@Command(
    name = "demo",
    description = "Tell a short story of orders, in a new folder of its own.",
    footer = {
      "",
      "The folder is afterimage-demo, or afterimage-demo-2 and so on if that is taken. No other warehouse is touched."
    })
final class DemoCommand implements Subcommand {
  private static final String FOLDER = "afterimage-demo";

  @Override
  public void run(Context context) {
    Invocation invocation = context.invocation();
    try {
      String folder = newFolder(invocation.directory());
      Path home = invocation.directory().resolve(folder).resolve("warehouse").toAbsolutePath();
      try (Warehouse warehouse =
          Warehouse.create(home, NewWarehouse.DEFAULT_ENGINE, context.warehouseOptions())) {
        new DemoStory(context, folder, warehouse).tell();
      }
    } catch (IOException failure) {
      throw new StorageException(
          "The demo cannot write its files: "
              + failure
              + ".\nRun it in a folder that you may write to.",
          failure);
    }
  }

  private static String newFolder(Path parent) throws IOException {
    for (int attempt = 1; ; attempt++) {
      String name = attempt == 1 ? FOLDER : FOLDER + "-" + attempt;
      try {
        Files.createDirectory(parent.resolve(name));
        return name;
      } catch (FileAlreadyExistsException taken) {
        continue; // it may hold the user's work by now
      }
    }
  }
}
