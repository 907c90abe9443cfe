package io.afterimage.server;

import io.afterimage.Warehouse;
import io.afterimage.error.RefusedException;
import io.afterimage.server.Rejection.Cause;
import io.afterimage.store.FileInput;
import io.afterimage.store.FileInput.NamedFile;
import io.afterimage.store.FileOption;
import io.afterimage.store.Load;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Progress;
import io.afterimage.store.Receipt;
import io.afterimage.store.Store;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Records, files and activation. */
record LoadApi(Warehouse warehouse, RealTime realTime, Uploads uploads, ServerLimits limits) {
  private static final Map<String, String> JSON_ENDINGS =
      Map.of("application/json", ".json", "application/x-ndjson", ".jsonl");

  void addTo(OpenApi api) {
    api.on("postRecords", this::records);
    api.on("loadFile", this::file);
    api.on("activate", this::activate);
  }

  private void records(Call call) throws IOException {
    if (!JSON_ENDINGS.containsKey(call.mediaType())) {
      throw Cause.BAD_MEDIA_TYPE.because("Send records with 'Content-Type: application/json'.");
    }
    Optional<LoadOptions> ownLoad = call.text("id").map(RealTime.OPTIONS::id);
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    call.copyBody(body, limits.postBytes());
    JsonRecords records = new JsonRecords(body.toByteArray());
    String store = call.path("object");
    call.answer(
        ownLoad.isEmpty() ? realTime.post(store, records) : alone(store, records, ownLoad.get()));
  }

  /** A load has one id, so a post that brings its own shares with no other. */
  private Receipt alone(String store, JsonRecords records, LoadOptions options) {
    try (Load load = warehouse.store(store).beginLoad(options)) {
      records.forEach(load::add);
      return load.commit();
    }
  }

  private void file(Call call) throws IOException {
    if (call.mediaType().startsWith("multipart/")) {
      throw Cause.BAD_MEDIA_TYPE.because("Send the file itself as the body, not in a form.");
    }
    Store store = warehouse.store(call.path("object"));
    LoadOptions options = options(call);
    try (Uploads.Upload upload = uploads.begin()) {
      FileInput input = input(call, new NamedFile(upload.file(), fileName(call)));
      upload.receive(call, limits.fileBytes());
      call.answer(store.load(input, options));
    }
  }

  private void activate(Call call) {
    boolean allowMassDelete = call.flag("allow_mass_delete");
    call.answer(
        warehouse.standardStore(call.path("object")).activate(allowMassDelete, Progress.NONE));
  }

  private static String fileName(Call call) {
    return call.parsed(
            "name",
            "1 to 200 printable characters",
            name -> name.matches("\\P{Cntrl}{1,200}") ? name : null)
        .orElse("upload" + JSON_ENDINGS.getOrDefault(call.mediaType(), ""));
  }

  private static LoadOptions options(Call call) {
    LoadOptions options = call.flag("activate") ? LoadOptions.activating() : LoadOptions.defaults();
    if (call.flag("snapshot")) {
      options = call.text("slice").map(options::snapshot).orElse(options.snapshot());
    } else if (call.text("slice").isPresent()) {
      throw Cause.BAD_REQUEST.because("The parameter slice needs snapshot.");
    }
    options = call.flag("allow_mass_delete") ? options.allowMassDelete() : options;
    options = call.flag("again") ? options.again() : options;
    options = call.text("id").map(options::id).orElse(options);
    options = call.number("replace").map(options::replace).orElse(options);
    return call.parsed("zone", "a time zone", ZoneId::of).map(options::zone).orElse(options);
  }

  private static FileInput input(Call call, NamedFile file) {
    Map<FileOption, String> given = new EnumMap<>(FileOption.class);
    for (FileOption option : FileOption.values()) {
      call.text(option.key()).ifPresent(value -> given.put(option, value));
    }
    try {
      return FileInput.of(List.of(file)).options(given);
    } catch (RefusedException wrong) {
      throw Cause.BAD_REQUEST.because(String.valueOf(wrong.getMessage()));
    }
  }
}
